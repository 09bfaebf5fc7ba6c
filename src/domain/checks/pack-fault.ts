import type { Decision } from '../decide.ts';
import type { Version } from '../operations.ts';
import { codeIn, raisesAlert } from '../return-codes.ts';
import type { PackFault } from './check.ts';

type AnswerFault = PackFault & { kind: 'ANSWER' };

/** The answer that a pack's fault gives in place of the rules. It changes nothing. */
export function answerOfFault({ returnCode }: AnswerFault, version: Version): Decision {
  return { code: codeIn(version, returnCode), alert: raisesAlert(returnCode), state: 'UNKNOWN' };
}

/** What is left of a fault after it has answered one call. */
export function faultAfterCall(fault: AnswerFault): PackFault | null {
  if (fault.calls === undefined) return fault;
  return fault.calls > 1 ? { ...fault, calls: fault.calls - 1 } : null;
}
