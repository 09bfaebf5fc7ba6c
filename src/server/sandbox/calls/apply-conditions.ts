import type { ActiveFault, Condition } from '../../../contract/conditions.ts';
import { hasUnacceptedTerms } from '../../../domain/admission.ts';
import type { ReturnCode } from '../../../domain/return-codes.ts';
import type { SandboxAccount } from '../account.ts';
import { hasLogin } from '../messages/command.ts';
import type { CallGroup, NumberedCall } from './call-group.ts';

export const FAULT_REFUSALS: Partial<Record<Condition, ReturnCode>> = {
  THROTTLED: 'NMVS_TE_TX_03',
  OUTAGE: 'NMVS_TE_REQ_01',
};

/** Gives the simulated fault for the next call. The count is on the locked row, so that all instances share it. */
export function takeFault(account: SandboxAccount): ActiveFault | undefined {
  const { fault } = account;
  if (fault) account.fault = fault.calls > 1 ? { ...fault, calls: fault.calls - 1 } : null;
  return fault ?? undefined;
}

/** The conditions that the log shows on a call. Read them before deciding the call, because it may end a condition. */
export function conditionsOn({ account, packs, now }: CallGroup, call: NumberedCall): Condition[] {
  const { fault, user, certificate, command, foundBulk, logged } = call;
  const heldUntil = foundBulk?.bulk.heldUntil;
  const isSlowed = (command.kind === 'bulk' && account.bulkDelayMs) || (heldUntil && heldUntil > now);
  const conditions: (Condition | undefined)[] = [
    fault?.fault,
    isSlowed ? 'SLOW_BULK' : undefined,
    hasLogin(command) && user.realPasswordExpiresAt ? 'PASSWORD' : undefined,
    certificate.realExpiresAt ? 'CERTIFICATE' : undefined,
    hasLogin(command) && hasUnacceptedTerms(user, account) ? 'TERMS' : undefined,
    ...packs.conditionsOn(logged.summary.packs),
  ];
  return conditions.filter((condition) => condition !== undefined);
}
