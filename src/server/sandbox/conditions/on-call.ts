import type { ActiveFault, Condition } from '../../../contract/conditions.ts';
import { termsWait } from '../../../domain/admission.ts';
import { isBulk } from '../../../domain/operations.ts';
import type { ReturnCode } from '../../../domain/return-codes.ts';
import type { SandboxAccount } from '../account.ts';
import type { Group, Turn } from '../calls/perform-operation.ts';

export const FAULT_REFUSALS: Partial<Record<Condition, ReturnCode>> = {
  THROTTLED: 'NMVS_TE_TX_03',
  OUTAGE: 'NMVS_TE_REQ_01',
};

/** The fault that the next call meets. It is counted off on the locked row, so that instances share one count. */
export function takeFault(account: SandboxAccount): ActiveFault | undefined {
  const { fault } = account;
  if (fault) account.fault = fault.calls > 1 ? { ...fault, calls: fault.calls - 1 } : null;
  return fault ?? undefined;
}

/** What the log marks a call with. Ask before it is answered, since a call may end a condition. */
export function conditionsOn({ account, shelf, now }: Group, turn: Turn): Condition[] {
  const { fault, user, certificate, reading, preparation, clues } = turn;
  const { request } = reading;
  const heldUntil = preparation.result?.bulk.heldUntil;
  const isSlowed = (request && isBulk(request.operation) && account.bulkDelayMs) || (heldUntil && heldUntil > now);
  const marks: (Condition | undefined)[] = [
    fault?.fault,
    isSlowed ? 'SLOW_BULK' : undefined,
    request?.header && user.realPasswordExpiresAt ? 'PASSWORD' : undefined,
    certificate.realExpiresAt ? 'CERTIFICATE' : undefined,
    request?.header && termsWait(user, account) ? 'TERMS' : undefined,
    ...shelf.conditionsOn(clues.packs),
  ];
  return marks.filter((mark) => mark !== undefined);
}
