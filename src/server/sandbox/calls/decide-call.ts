import { certificateRefusal, isLocked, logIn, notificationsFor, operationRefusal } from '../../../domain/admission.ts';
import type { ReturnCode } from '../../../domain/return-codes.ts';
import type { CallOutcome } from '../messages/outcome.ts';
import type { ClientCertificate } from '../pki/issue-certificate.ts';
import { simulatedOutcome } from './apply-conditions.ts';
import type { CallGroup, NumberedCall } from './call-group.ts';
import { performOperation } from './perform-operation.ts';

/** A call with a TAN follows the rules in `pki/check-tan.ts` instead. */
function loginRefusal(group: CallGroup, call: NumberedCall): ReturnCode | undefined {
  const { user, authentication, tanLogin } = call;
  if (authentication?.identityRefusal) return authentication.identityRefusal;
  if (group.account.suspended) return 'NMVS_FE_AU_02';
  if (tanLogin) return undefined;
  if (call.sentByPortal) {
    // Only a call with the user's own certificate changes the count of wrong passwords.
    if (isLocked(user)) return 'NMVS_FE_AU_02';
    return authentication?.password === 'right' ? undefined : 'NMVS_FE_AU_01';
  }
  const { refusal, wrongPasswords } = logIn(user, authentication?.password ?? 'wrong', group.now);
  if (wrongPasswords !== user.wrongPasswords) group.changeUser(user, { wrongPasswords });
  return refusal;
}

function presentCertificate({ certificates, now }: CallGroup, certificate: ClientCertificate): ReturnCode | undefined {
  const { expiresAt } = certificate;
  const refusal = certificateRefusal({ expiresAt, replaced: certificates.isReplaced(certificate) }, now);
  if (!refusal) certificates.noteUse(certificate);
  return refusal;
}

/** Checks, in this order: simulated faults, the certificate, the request's form, the login, and the user's rights. */
export function decideCall(group: CallGroup, call: NumberedCall): CallOutcome {
  const { now } = group;
  const { command, user, certificate, nmvsTrxId } = call;
  const outcomeWith = (code: ReturnCode): CallOutcome => ({ code, nmvsTrxId, at: now, notifications: [] });

  const simulated = simulatedOutcome(group, call);
  if (simulated) return simulated;
  const connectionRefusal = certificate && presentCertificate(group, certificate);
  if (connectionRefusal) return outcomeWith(connectionRefusal);
  if (command.kind === 'unreadable') return outcomeWith(command.returnCode);
  if (command.kind === 'ping') return outcomeWith('NMVS_SUCCESS');
  const loginCode = loginRefusal(group, call);
  if (loginCode) return outcomeWith(loginCode);

  const refusal = call.tanLogin ? undefined : operationRefusal(user, command.operation, now);
  const result = refusal ? { code: refusal } : performOperation(group, call, command);
  // After the operation, because a new password or accepted terms end their notification.
  return { nmvsTrxId, at: now, notifications: notificationsFor(user, now), ...result };
}
