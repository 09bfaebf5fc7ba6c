import { isBulk, operationOf } from '../operations.ts';
import { casesOf, describeAnswer, describeAnswers, type Plan, type PlannedPack, type PlanStep } from './plan.ts';

/** Frozen with each submission. Raise it whenever the same calls could get another verdict. */
export const GRADER_VERSION = 1;

export interface GradedItem {
  operation: string;
  productCode: string;
  batchId?: string | null | undefined;
  expiryDate?: string | null | undefined;
  serialNumber: string;
  /** Absent while a bulk waits, and where the call was refused before its packs were looked at. */
  answer?: { returnCode: string; state: string; reason: string | null };
}

export interface GradedCall {
  number: number;
  nmvsTrxId: string;
  operation: string;
  returnCode: string;
  itemCount: number;
  items: GradedItem[];
  /** The number of the bulk whose result was asked for. */
  bulkNumber: number | null;
  /** The packs that a diagnosis found behind spoiled values. They make the call an attempt, and can never pass one. */
  intendedSerials?: string[];
  /** A condition closed the connection, so the software never saw the answer. */
  replyWasLost?: boolean;
}

export interface StepGrade {
  step: string;
  verdict: 'PASSED' | 'FAILED' | 'NOT_RUN';
  /** The call that passed, or the last that failed. */
  nmvsTrxId?: string | undefined;
  /** Which of the step's attempts that call used, from 0. */
  attempt?: number | undefined;
  actual?: string | undefined;
  /** For a failed step: an attempt whose packs are still untouched. */
  spare?: number | undefined;
}

export type Verdict = 'PASSED' | 'FAILED' | 'INCOMPLETE';

export interface Grading {
  verdict: Verdict;
  cases: { testCase: string; verdict: Verdict; steps: StepGrade[] }[];
}

interface Attempt {
  call: GradedCall;
  attempt: number;
  passed: boolean;
  actual: string;
}

const SUCCESS = 'NMVS_SUCCESS';
const touches = (call: GradedCall, packs: PlannedPack[]): boolean =>
  packs.some(
    ({ serialNumber }) =>
      call.intendedSerials?.includes(serialNumber) || call.items.some((item) => item.serialNumber === serialNumber),
  );

function unlessLost(attempt: Attempt): Attempt {
  return attempt.call.replyWasLost
    ? { ...attempt, passed: false, actual: `${attempt.actual}, but a sandbox condition lost the reply` }
    : attempt;
}

/** For each planned pack, the item that sent it with the right operation and values. */
function pairUp(packs: PlannedPack[], { items, operation }: GradedCall): (GradedItem | undefined)[] {
  return packs.map((pack) =>
    items.find(
      (item) =>
        item.operation === (pack.operation ?? operation) &&
        (['serialNumber', 'productCode', 'batchId', 'expiryDate'] as const).every(
          (field) => item[field] === pack[field],
        ),
    ),
  );
}

function answeredAsPlanned(packs: PlannedPack[], call: GradedCall): boolean {
  return pairUp(packs, call).every(
    (item, index) =>
      item?.answer && describeAnswer(item.answer) === describeAnswer((packs[index] as PlannedPack).expects),
  );
}

function judgeSending(step: PlanStep, call: GradedCall, attempt: number): Attempt {
  const packs = step.attempts[attempt] ?? [];
  const asPlanned = pairUp(packs, call).filter(Boolean).length;
  const sentRight = call.operation === step.operation && call.itemCount === packs.length && asPlanned === packs.length;
  const name = call.operation || 'An unreadable request';
  if (isBulk(operationOf(step.operation))) {
    const actual = `${name} with ${call.itemCount} pack(s), ${asPlanned} of the ${packs.length} planned among them: ${call.returnCode}`;
    return { call, attempt, actual, passed: sentRight && call.returnCode === SUCCESS };
  }
  const answer = (call.itemCount === 1 && call.items[0]?.answer) || call;
  const actual = `${name}${call.operation === step.operation && !sentRight ? ' with other values than the label’s' : ''}: ${describeAnswer(answer)}`;
  return { call, attempt, actual, passed: sentRight && answeredAsPlanned(packs, call) };
}

/** Asking too early is no attempt. */
function resultAttempts(step: PlanStep, calls: GradedCall[], submitted: Attempt[]): Attempt[] {
  return calls.flatMap((call) => {
    const bulk = submitted.find((passing) => passing.call.number === call.bulkNumber);
    if (!bulk || call.returnCode === 'NMVS_FE_TX_02') return [];
    const wasGiven = call.operation === step.operation && call.returnCode === SUCCESS;
    const answers = wasGiven ? describeAnswers(bulk.call.items.flatMap(({ answer }) => answer ?? [])) : call.returnCode;
    const passed = wasGiven && answeredAsPlanned(step.attempts[bulk.attempt] ?? [], bulk.call);
    return [{ call, attempt: bulk.attempt, passed, actual: `${call.operation}: ${answers}` }];
  });
}

function sendingAttempts(step: PlanStep, calls: GradedCall[], earlier: Attempt[] | undefined): Attempt[] {
  const firstPass = earlier?.[0]?.call.number;
  return calls.flatMap((call) => {
    const attempt = step.attempts.findIndex((packs) => touches(call, packs));
    if (attempt < 0) return [];
    const judged = judgeSending(step, call, attempt);
    if (!earlier) return [judged];
    // The packs are shared with the step before, and a call that tried that step is no attempt at this one.
    if (firstPass !== undefined && call.number > firstPass)
      return earlier.some((pass) => pass.call === call) ? [] : [judged];
    return call.operation === step.operation
      ? [{ ...judged, passed: false, actual: `${judged.actual}, before ${step.after} had passed` }]
      : [];
  });
}

function gradeCase(steps: PlanStep[], calls: GradedCall[]): StepGrade[] {
  const passes = new Map<string, Attempt[]>();
  return steps.map((step): StepGrade => {
    const judged = step.resultOf
      ? resultAttempts(step, calls, passes.get(step.resultOf) ?? [])
      : sendingAttempts(step, calls, step.after ? passes.get(step.after) : undefined);
    const attempts = judged.map(unlessLost);
    const passed = attempts.filter((attempt) => attempt.passed);
    passes.set(step.step, passed);
    // Software that carried on with the next step is told what went wrong in this one.
    const isNextStep = ({ call }: Attempt): boolean =>
      steps.some((next) => next.after === step.step && next.operation === call.operation);
    const cited = passed[0] ?? attempts.findLast((attempt) => !isNextStep(attempt)) ?? attempts.at(-1);
    if (!cited) return { step: step.step, verdict: 'NOT_RUN' };
    const evidence = { step: step.step, nmvsTrxId: cited.call.nmvsTrxId, attempt: cited.attempt, actual: cited.actual };
    if (cited.passed) return { ...evidence, verdict: 'PASSED' };
    const spare = step.attempts.findIndex((packs) => !calls.some((call) => touches(call, packs)));
    return { ...evidence, verdict: 'FAILED', spare: spare < 0 ? undefined : spare };
  });
}

function overall(parts: { verdict: string }[]): Verdict {
  if (parts.some(({ verdict }) => verdict === 'FAILED')) return 'FAILED';
  return parts.every(({ verdict }) => verdict === 'PASSED') ? 'PASSED' : 'INCOMPLETE';
}

/** The verdicts of a baseline, each citing the call that proves it. `calls` are in the order of the log. */
export function grade(plan: Plan, calls: GradedCall[]): Grading {
  const cases = casesOf(plan).map((testCase) => {
    const steps = gradeCase(
      plan.filter((step) => step.testCase === testCase),
      calls,
    );
    return { testCase, verdict: overall(steps), steps };
  });
  return { verdict: overall(cases), cases };
}
