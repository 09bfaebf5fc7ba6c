import type { Version } from '../operations.ts';
import { formatDay, isoDay } from '../time.ts';
import type { CheckName } from './names.ts';

export interface Question {
  id: string;
  text: string;
  required: boolean;
}

/** What a country asks of a baseline. A baseline keeps a copy of the requirements that it started under. */
export interface Requirements {
  checks: CheckName[];
  /** `endsOn` is the last day (UTC, YYYY-MM-DD) on which the version is accepted. */
  interfaceVersions: { version: Version; endsOn?: string | undefined }[];
  questions: Question[];
}

export const DEFAULT_REQUIREMENTS: Requirements = {
  checks: ['ANSWERS'],
  interfaceVersions: [{ version: 'v4' }, { version: 'v5' }],
  questions: [],
};

export interface UnmetRequirements {
  /** The required checks that have not passed. */
  checks: CheckName[];
  /** The versions that are not accepted, each with the test cases and checks whose verdicts cite a call in it. */
  interfaceVersions: { version: string; endedOn?: string | undefined; usedBy: string[] }[];
  /** The required questions without an answer. */
  questions: Question[];
}

interface Answer {
  id: string;
  answer?: string | undefined;
}

/** What the requirements are compared with. */
export interface JudgedRun {
  grading: {
    cases: { testCase: string; steps: { nmvsTrxId?: string | undefined }[] }[];
    checks: { check: CheckName; verdict: string; steps: { nmvsTrxIds: string[] }[] }[];
  };
  /** The calls that the verdicts cite. A call that could not be read has no version. */
  calls: { nmvsTrxId: string; version?: string | null | undefined }[];
  answers?: Answer[] | undefined;
}

type Versions = Pick<Requirements, 'interfaceVersions'>;

export function acceptedVersions({ interfaceVersions }: Versions, at: Date): string[] {
  const day = isoDay(at);
  return interfaceVersions.filter(({ endsOn = day }) => day <= endsOn).map(({ version }) => version);
}

/** The day after which no version is accepted, if every version has an end. */
export function lastAcceptedDay({ interfaceVersions }: Versions): string | undefined {
  const ends = interfaceVersions.map(({ endsOn }) => endsOn);
  return ends.includes(undefined) ? undefined : ends.sort().at(-1);
}

export function unansweredQuestions(questions: Question[], answers: Answer[] = []): Question[] {
  return questions.filter(({ id, required }) => required && !answers.some((given) => given.id === id && given.answer));
}

function refusedVersions(
  requirements: Requirements,
  { grading, calls }: JudgedRun,
  at: Date,
): UnmetRequirements['interfaceVersions'] {
  const accepted = acceptedVersions(requirements, at);
  const versionOfCall = new Map(calls.map(({ nmvsTrxId, version }) => [nmvsTrxId, version]));
  const parts = [
    ...grading.cases.map(({ testCase, steps }) => ({
      name: testCase,
      ids: steps.flatMap((step) => step.nmvsTrxId ?? []),
    })),
    ...grading.checks.map(({ check, steps }) => ({ name: check, ids: steps.flatMap((step) => step.nmvsTrxIds) })),
  ];
  return [...new Set(calls.flatMap(({ version }) => version || []))]
    .filter((version) => !accepted.includes(version))
    .sort()
    .map((version) => ({
      version,
      endedOn: requirements.interfaceVersions.find((listed) => listed.version === version)?.endsOn,
      usedBy: parts.filter(({ ids }) => ids.some((id) => versionOfCall.get(id) === version)).map(({ name }) => name),
    }))
    .filter(({ usedBy }) => usedBy.length > 0);
}

/** What a run lacks if it is submitted `at` that time. A baseline from before the checks has no requirements. */
export function unmetRequirements(requirements: Requirements | null, run: JudgedRun, at: Date): UnmetRequirements {
  if (!requirements) return { checks: [], interfaceVersions: [], questions: [] };
  const hasPassed = (name: CheckName): boolean =>
    run.grading.checks.some(({ check, verdict }) => check === name && verdict === 'PASSED');
  return {
    checks: requirements.checks.filter((name) => !hasPassed(name)),
    interfaceVersions: refusedVersions(requirements, run, at),
    questions: unansweredQuestions(requirements.questions, run.answers),
  };
}

/** A passed test case or check must be run again if it used an interface version that is not accepted. */
export function mustBeRepeated(name: string, { interfaceVersions }: UnmetRequirements): boolean {
  return interfaceVersions.some(({ usedBy }) => usedBy.includes(name));
}

/** For example: "v4 until 31.12.2027, v5" */
export function describeVersions({ interfaceVersions }: Versions): string {
  return interfaceVersions
    .map(({ version, endsOn }) => (endsOn ? `${version} until ${formatDay(endsOn)}` : version))
    .join(', ');
}

export function describeQuestion({ text, required }: Omit<Question, 'id'>): string {
  return required ? text : `${text} (optional)`;
}

export const describeUnmetCheck = (check: CheckName): string => `The required check ${check} has not passed.`;

/** One sentence for each thing that is missing. */
export function describeUnmet({ checks, interfaceVersions, questions }: UnmetRequirements): string[] {
  return [
    ...checks.map(describeUnmetCheck),
    ...interfaceVersions.map(({ version, endedOn, usedBy }) => {
      const rule = endedOn ? `accepted only until ${formatDay(endedOn)}` : 'does not accept';
      return `${usedBy.join(', ')} used interface version ${version}, which the country ${rule}.`;
    }),
    ...questions.map(({ text }) => `The protocol must answer this question: “${text}”`),
  ];
}
