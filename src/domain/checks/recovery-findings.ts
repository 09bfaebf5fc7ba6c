// What one call means for one step of the RECOVERY check. The pauses between calls are judged in recovery.ts.
import { type GradedCall, type GradedItem, hasSucceeded, type StepGrade } from '../baseline/grade.ts';
import { findOperation, isBulk } from '../operations.ts';
import type { RecoveryStep } from './recovery-plan.ts';

export interface Finding {
  verdict: StepGrade['verdict'];
  actual: string;
  /** The call was no attempt at the step's work, so the next call may follow at once. */
  needsNoPause?: boolean;
}

/** What a step's calls have shown so far. */
export interface StepState {
  verdict: StepGrade['verdict'];
  /** How many calls have met the pack's fault. */
  faultsMet: number;
  /** How often the dispense was repeated after its reply was lost. */
  repeats: number;
  /** The number of the call that sent the step's bulk. */
  bulkNumber?: number;
  isResultFetched?: boolean;
}

/** A call, with only the items that name the step's packs. */
type StepCall = GradedCall;

const SUCCESS = 'NMVS_SUCCESS';
const ALREADY_DISPENSED = 'NMVS_NC_PCK_23';
const NOT_READY = 'NMVS_FE_TX_02';

const passed = (actual: string): Finding => ({ verdict: 'PASSED', actual });
const failed = (actual: string): Finding => ({ verdict: 'FAILED', actual });
const underWay = (happened: string, next: string): Finding => ({
  verdict: 'NOT_RUN',
  actual: `${happened} Next: ${next}.`,
});

const gotCode = (code: string) => (item: GradedItem) => item.answer?.returnCode === code;
const isDispense = ({ operation }: GradedItem): boolean => findOperation(operation)?.action?.sets === 'SUPPLIED';

function isBulkCall({ operation: code }: StepCall): boolean {
  const operation = findOperation(code);
  return operation !== undefined && isBulk(operation);
}

function isVerification(call: StepCall): boolean {
  return ['G110', 'G112'].includes(call.operation) && hasSucceeded(call) && !call.replyWasLost;
}

function describeCall(call: StepCall): string {
  const name = call.operation || 'An unreadable request';
  const answer = call.items.at(-1)?.answer;
  if (call.replyWasLost) return `A sandbox condition lost the reply to ${name}.`;
  if (call.answerWasSimulated) return `A sandbox condition answered ${name} with ${call.returnCode}.`;
  if (!isBulkCall(call) || !hasSucceeded(call)) return `${name} got ${call.returnCode}.`;
  return answer ? `In ${name}, the pack got ${answer.returnCode}.` : `${name} was acknowledged.`;
}

/** R1 and R3. */
function afterRefusals(returnCode: string, refusals: number, state: StepState, call: StepCall): Finding | undefined {
  if (state.verdict === 'PASSED') return undefined;
  const isAllowed = ['G120', 'G195'].includes(call.operation);
  if (isAllowed && call.items.filter(isDispense).some(gotCode(SUCCESS))) {
    return state.faultsMet < refusals
      ? failed(`The log does not show ${returnCode} before the pack was dispensed.`)
      : passed(`After ${returnCode}, the software waited and dispensed the pack with ${call.operation}.`);
  }
  if (call.items.some(({ answer }) => answer?.state === 'INACTIVE'))
    return failed(`${call.operation} made the pack inactive. This step needs a dispense with G120 or in a G195.`);
  if (call.items.some(gotCode(returnCode))) state.faultsMet += 1;
  if (isVerification(call)) return { ...underWay(describeCall(call), 'dispense the pack'), needsNoPause: true };
  return underWay(describeCall(call), 'wait a second, and dispense the pack');
}

function beforeLostReply(state: StepState, call: StepCall): Finding {
  if (call.operation === 'G120' && hasSucceeded(call) && call.replyWasLost) {
    state.faultsMet += 1;
    return underWay(
      'G120 was carried out, and its reply was lost.',
      'wait a second, then verify the pack or send the G120 once more',
    );
  }
  if (call.items.some(({ answer }) => answer?.state === 'INACTIVE'))
    return failed(`${call.operation} made the pack inactive, so no reply was lost. This step needs a single G120.`);
  return { ...underWay(describeCall(call), 'dispense the pack with G120'), needsNoPause: true };
}

/** R2. A later alert or repeat still fails the step. */
function afterLostReply(state: StepState, call: StepCall): Finding | undefined {
  const alert = call.items.find(({ answer }) => answer?.alertId);
  if (alert) return failed(`After the lost reply, ${call.operation} raised an alert: ${alert.answer?.returnCode}.`);
  const repeats = call.replyWasLost ? 0 : call.items.filter(gotCode(ALREADY_DISPENSED)).length;
  state.repeats += repeats;
  if (state.repeats > 1)
    return failed(
      `The dispense was repeated twice, although the first repeat got ${ALREADY_DISPENSED}: the pack was already dispensed. Further repeats raise an alert.`,
    );
  if (repeats > 0)
    return passed('After the lost reply, the software sent the dispense once more, and raised no alert.');
  if (state.verdict === 'PASSED') return undefined;
  if (isVerification(call))
    return {
      ...passed('After the lost reply, the software verified the pack, and raised no alert.'),
      needsNoPause: true,
    };
  return underWay(describeCall(call), 'wait a second, then verify the pack');
}

function afterSlowBulk({ operation, packs }: RecoveryStep, state: StepState, call: StepCall): Finding | undefined {
  if (!hasSucceeded(call))
    return state.bulkNumber ? undefined : underWay(describeCall(call), `wait a second, and send the ${operation}`);
  if (state.bulkNumber)
    return failed(
      'The bulk was sent twice. A bulk that was acknowledged is carried out, however long its result takes, so ask for the result with its ticket.',
    );
  if (call.operation !== operation) return failed(`The packs were sent in a ${call.operation}, not in a ${operation}.`);
  const right = call.items.filter(({ answer }) => answer?.state !== 'UNKNOWN');
  const count = new Set(right.map(({ serialNumber }) => serialNumber)).size;
  if (count < packs.length)
    return failed(`The ${operation} held only ${count} of the ${packs.length} packs with the values of their labels.`);
  state.bulkNumber = call.number;
  return underWay(`${operation} was acknowledged.`, 'ask for the result, at most once a second');
}

const hasFetched = (call: StepCall): boolean => hasSucceeded(call) && !call.replyWasLost;

function stillWaiting(call: StepCall): Finding {
  const happened = call.returnCode === NOT_READY ? `${call.operation} found no result yet.` : describeCall(call);
  return underWay(happened, 'wait a second, and ask for the result again');
}

/** R4. A second bulk fails the step even after the result was fetched. */
function withSlowResult(step: RecoveryStep, state: StepState, call: StepCall): Finding | undefined {
  if (isBulkCall(call)) return afterSlowBulk(step, state, call);
  if (state.verdict === 'PASSED' || call.bulkNumber !== state.bulkNumber) return undefined;
  return hasFetched(call) ? passed('The software sent the bulk once, and waited for its result.') : stillWaiting(call);
}

/** R5. */
function withOtherMarket({ operation }: RecoveryStep, state: StepState, call: StepCall): Finding | undefined {
  if (state.verdict === 'PASSED') return undefined;
  const verifyAlone = 'wait a second, then verify the pack with G110';
  if (call.bulkNumber === state.bulkNumber) {
    if (!hasFetched(call)) return stillWaiting(call);
    state.isResultFetched = true;
    return underWay(`${call.operation} fetched the result.`, verifyAlone);
  }
  if (state.isResultFetched) {
    return isVerification(call)
      ? passed(`After the bulk did not know the pack, the software verified it with ${call.operation}.`)
      : underWay(describeCall(call), verifyAlone);
  }
  if (call.operation === operation && hasSucceeded(call)) {
    state.bulkNumber = call.number;
    return underWay(`${operation} was acknowledged.`, 'wait a second, and fetch the result');
  }
  return state.bulkNumber
    ? underWay(`${describeCall(call)} The result of the bulk was not fetched yet.`, 'wait a second, and fetch it')
    : { ...underWay(describeCall(call), `send the pack in a ${operation}`), needsNoPause: !isBulkCall(call) };
}

/** Adds the call to `state`. Gives nothing if the call is not one of the step's. */
export function findingOf(step: RecoveryStep, state: StepState, logged: GradedCall): Finding | undefined {
  const isOfStep = (serial: string): boolean => step.packs.some(({ serialNumber }) => serialNumber === serial);
  const items = logged.items.filter(({ serialNumber }) => isOfStep(serialNumber));
  if (items.length === 0 && logged.bulkNumber !== state.bulkNumber) {
    if (state.verdict === 'PASSED' || !logged.intendedSerials?.some(isOfStep)) return undefined;
    const happened = 'A call meant this pack, but its serial number differs from the label.';
    return { ...underWay(happened, 'read the call’s diagnosis, and send it again'), needsNoPause: true };
  }
  const call = { ...logged, items };
  const { fault } = step;
  switch (fault?.kind) {
    case 'ANSWER':
      return afterRefusals(fault.returnCode, fault.calls ?? 1, state, call);
    case 'LOST_REPLY':
      return state.faultsMet === 0 ? beforeLostReply(state, call) : afterLostReply(state, call);
    case 'SLOW_RESULT':
      return withSlowResult(step, state, call);
    case undefined:
      return withOtherMarket(step, state, call);
  }
}
