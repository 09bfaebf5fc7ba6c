import { isBulk, operationOf } from '../operations.ts';
import { casesOf, describeAnswer, describeAnswers, type Plan, type PlannedPack, type PlanStep } from './plan.ts';

/** Each submission stores this number. Increase it whenever the same calls could get a different verdict. */
export const GRADER_VERSION = 1;

export interface GradedItem {
  operation: string;
  scheme?: string | null | undefined;
  productCode: string;
  batchId?: string | null | undefined;
  expiryDate?: string | null | undefined;
  serialNumber: string;
  /** Absent while a bulk is queued, and if the call was refused before its packs were checked. */
  answer?: { returnCode: string; state: string; reason: string | null; alertId?: string | undefined };
}

/** The numbers of the calls from which an admitted call got its password (G445) and its certificate (G615). */
export interface UsedCredentials {
  passwordFromCall: number | null;
  certificateFromCall: number | null;
}

export interface GradedCall {
  number: number;
  nmvsTrxId: string;
  at: Date;
  userId: string | null;
  operation: string;
  returnCode: string;
  itemCount: number;
  items: GradedItem[];
  /** The number of the bulk whose result was asked for. */
  bulkNumber: number | null;
  /** The packs that a call with wrong values meant, as the diagnosis found. They count as attempts, but never pass. */
  intendedSerials?: string[];
  /** A condition closed the connection, so the software never saw the answer. */
  replyWasLost?: boolean;
  /** A condition chose the return code, and the call was not carried out. */
  answerWasSimulated?: boolean;
  usedCredentials?: UsedCredentials | null;
}

export interface StepGrade {
  step: string;
  verdict: 'PASSED' | 'FAILED' | 'NOT_RUN';
  /** The call that passed, or else the last call that failed. */
  nmvsTrxId?: string | undefined;
  /** Which of the step's attempts that call used, counted from 0. */
  attempt?: number | undefined;
  actual?: string | undefined;
  /** For a failed step: an attempt whose packs have not been used yet. */
  spare?: number | undefined;
}

export type Verdict = 'PASSED' | 'FAILED' | 'INCOMPLETE';

export interface Grading {
  verdict: Verdict;
  cases: { testCase: string; verdict: Verdict; steps: StepGrade[] }[];
}

/** The result of one call for one step. */
interface Attempt {
  nmvsTrxId: string;
  attempt: number;
  passed: boolean;
  actual: string;
}

/** The results of all calls so far for one step. */
interface StepProgress {
  firstPass?: Attempt;
  last?: Attempt;
  /** The last attempt, not counting calls with the operation of a step that depends on this one. */
  lastForThisStep?: Attempt;
  /** The attempts whose packs have appeared in a call. */
  usedAttempts: Set<number>;
  /** For a step that sends a bulk: the result of each bulk that passed, by call number. */
  bulks: Map<number, { attempt: number; answers: string; isAsPlanned: boolean }>;
}

/** A call with an index of its items. */
interface IndexedCall extends GradedCall {
  itemsBySerial: Map<string, GradedItem[]>;
}

const SUCCESS = 'NMVS_SUCCESS';

/** Whether the call was carried out with success. A condition can give the code without doing so. */
export function hasSucceeded(call: Pick<GradedCall, 'returnCode' | 'answerWasSimulated'>): boolean {
  return call.returnCode === SUCCESS && !call.answerWasSimulated;
}

function indexed(call: GradedCall): IndexedCall {
  const itemsBySerial = new Map<string, GradedItem[]>();
  for (const item of call.items) {
    const same = itemsBySerial.get(item.serialNumber);
    if (same) same.push(item);
    else itemsBySerial.set(item.serialNumber, [item]);
  }
  return { itemsBySerial, ...call };
}

/** For each planned pack, the first item that sent it with the right operation and values. */
function matchingItems(packs: PlannedPack[], { itemsBySerial, operation }: IndexedCall): (GradedItem | undefined)[] {
  return packs.map((pack) =>
    itemsBySerial
      .get(pack.serialNumber)
      ?.find(
        (item) =>
          item.operation === (pack.operation ?? operation) &&
          item.productCode === pack.productCode &&
          item.batchId === pack.batchId &&
          item.expiryDate === pack.expiryDate,
      ),
  );
}

function answeredAsPlanned(packs: PlannedPack[], call: IndexedCall): boolean {
  return matchingItems(packs, call).every(
    (item, index) =>
      item?.answer && describeAnswer(item.answer) === describeAnswer((packs[index] as PlannedPack).expects),
  );
}

function judgeSending(step: PlanStep, call: IndexedCall, attempt: number): Attempt {
  const { nmvsTrxId } = call;
  const packs = step.attempts[attempt] ?? [];
  const asPlanned = matchingItems(packs, call).filter(Boolean).length;
  const sentRight = call.operation === step.operation && call.itemCount === packs.length && asPlanned === packs.length;
  const name = call.operation || 'An unreadable request';
  if (isBulk(operationOf(step.operation))) {
    const actual = `${name} with ${call.itemCount} pack(s), including ${asPlanned} of the ${packs.length} planned: ${call.returnCode}`;
    return { nmvsTrxId, attempt, actual, passed: sentRight && call.returnCode === SUCCESS };
  }
  const answer = (call.itemCount === 1 && call.items[0]?.answer) || call;
  const actual = `${name}${call.operation === step.operation && !sentRight ? ' with values that differ from the label' : ''}: ${describeAnswer(answer)}`;
  return { nmvsTrxId, attempt, actual, passed: sentRight && answeredAsPlanned(packs, call) };
}

/** For a step that shares its packs with the previous step. */
function judgeInOrder(step: PlanStep, call: IndexedCall, judged: Attempt, before: StepProgress): Attempt | undefined {
  const passedBefore = before.last?.passed && before.last.nmvsTrxId === call.nmvsTrxId;
  // A call that passed the previous step does not count as an attempt at this step.
  if (before.firstPass && before.firstPass.nmvsTrxId !== call.nmvsTrxId) return passedBefore ? undefined : judged;
  return call.operation === step.operation
    ? { ...judged, passed: false, actual: `${judged.actual}, before ${step.after} had passed` }
    : undefined;
}

/** A request for a result that is not ready yet does not count as an attempt. */
function judgeFetching(step: PlanStep, call: GradedCall, sending: StepProgress): Attempt | undefined {
  const bulk = sending.bulks.get(call.bulkNumber ?? 0);
  if (!bulk || call.returnCode === 'NMVS_FE_TX_02') return undefined;
  const wasFetched = call.operation === step.operation && call.returnCode === SUCCESS;
  const actual = `${call.operation}: ${wasFetched ? bulk.answers : call.returnCode}`;
  return { nmvsTrxId: call.nmvsTrxId, attempt: bulk.attempt, passed: wasFetched && bulk.isAsPlanned, actual };
}

export function overall(parts: { verdict: string }[]): Verdict {
  if (parts.some(({ verdict }) => verdict === 'FAILED')) return 'FAILED';
  return parts.every(({ verdict }) => verdict === 'PASSED') ? 'PASSED' : 'INCOMPLETE';
}

function gradeStep(
  { step, attempts }: PlanStep,
  { firstPass, lastForThisStep, last, usedAttempts }: StepProgress,
): StepGrade {
  // If the software continued with the next step, the grade still cites the call that failed this step.
  const cited = firstPass ?? lastForThisStep ?? last;
  if (!cited) return { step, verdict: 'NOT_RUN' };
  const evidence = { step, nmvsTrxId: cited.nmvsTrxId, attempt: cited.attempt, actual: cited.actual };
  if (cited.passed) return { ...evidence, verdict: 'PASSED' };
  const spare = attempts.findIndex((_packs, attempt) => !usedAttempts.has(attempt));
  return { ...evidence, verdict: 'FAILED', spare: spare < 0 ? undefined : spare };
}

/** What grading needs to know about the calls so far, for each step. It is plain data, to be cached and copied. */
export type Progress = StepProgress[];

export function noProgress(plan: Plan): Progress {
  return plan.map(() => ({ usedAttempts: new Set(), bulks: new Map() }));
}

/** Returns a function that adds the log's next call to `progress`. Its cost does not grow with the log. */
export function progressRecorder(plan: Plan, progress: Progress): (call: GradedCall) => void {
  const casesBySerial = new Map(
    plan.flatMap(({ testCase, attempts }) => attempts.flat().map(({ serialNumber }) => [serialNumber, testCase])),
  );
  const progressOf = (testCase: string, name: string): StepProgress =>
    progress[plan.findIndex((step) => step.testCase === testCase && step.step === name)] as StepProgress;

  function judge(step: PlanStep, call: IndexedCall, attempt: number | undefined): Attempt | undefined {
    if (step.resultOf) return judgeFetching(step, call, progressOf(step.testCase, step.resultOf));
    if (attempt === undefined) return undefined;
    const judged = judgeSending(step, call, attempt);
    return step.after ? judgeInOrder(step, call, judged, progressOf(step.testCase, step.after)) : judged;
  }

  function record(step: PlanStep, own: StepProgress, call: IndexedCall, judged: Attempt): void {
    const interference = (call.replyWasLost && 'lost the reply') || (call.answerWasSimulated && 'gave this answer');
    const attempt = interference
      ? { ...judged, passed: false, actual: `${judged.actual}, but a sandbox condition ${interference}` }
      : judged;
    const isNextStep = plan.some(
      (next) => next.testCase === step.testCase && next.after === step.step && next.operation === call.operation,
    );
    own.last = attempt;
    if (!isNextStep) own.lastForThisStep = attempt;
    if (!attempt.passed) return;
    own.firstPass ??= attempt;
    if (!isBulk(operationOf(step.operation))) return;
    const fetching = plan.find((other) => other.testCase === step.testCase && other.resultOf === step.step);
    own.bulks.set(call.number, {
      attempt: attempt.attempt,
      answers: describeAnswers(call.items.flatMap(({ answer }) => answer ?? [])),
      isAsPlanned: answeredAsPlanned(fetching?.attempts[attempt.attempt] ?? [], call),
    });
  }

  return (given) => {
    const call = indexed(given);
    const serials = new Set([...call.itemsBySerial.keys(), ...(call.intendedSerials ?? [])]);
    const cases = new Set([...serials].map((serial) => casesBySerial.get(serial)));
    for (const [index, step] of plan.entries()) {
      if (!cases.has(step.testCase) && !(step.resultOf && call.bulkNumber)) continue;
      const own = progress[index] as StepProgress;
      const usedAttempts = step.attempts.flatMap((packs, attempt) =>
        packs.some(({ serialNumber }) => serials.has(serialNumber)) ? attempt : [],
      );
      for (const attempt of usedAttempts) own.usedAttempts.add(attempt);
      const judged = judge(step, call, usedAttempts[0]);
      if (judged) record(step, own, call, judged);
    }
  };
}

/** The verdicts of a baseline. Each step's verdict cites the call that proves it. */
export function gradingOf(plan: Plan, progress: Progress): Grading {
  const cases = casesOf(plan).map((testCase) => {
    const steps = plan.flatMap((step, index) =>
      step.testCase === testCase ? gradeStep(step, progress[index] as StepProgress) : [],
    );
    return { testCase, verdict: overall(steps), steps };
  });
  return { verdict: overall(cases), cases };
}
