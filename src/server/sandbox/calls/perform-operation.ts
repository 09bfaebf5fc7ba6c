import { hasUnacceptedTerms } from '../../../domain/admission.ts';
import { isAboutPack } from '../../../domain/return-codes.ts';
import { after } from '../../../domain/time.ts';
import { isHeld } from '../bulks/find-bulk.ts';
import type { UserCommand } from '../messages/command.ts';
import type { OperationResult } from '../messages/outcome.ts';
import { packConditionsOf } from '../packs/loaded-packs.ts';
import { withPassword } from '../users.ts';
import { bulkDelayOf } from './apply-conditions.ts';
import type { CallGroup, NumberedCall } from './call-group.ts';

type CommandOf<Kind extends UserCommand['kind']> = UserCommand & { kind: Kind };

const SUCCESS = { code: 'NMVS_SUCCESS' } as const;

function decidePack(group: CallGroup, call: NumberedCall, { operation, pack }: CommandOf<'pack'>): OperationResult {
  const { user, version, number } = call;
  const answer = group.packs.decide(
    { request: pack, operation, version, userId: user.userId, role: user.role },
    group.now,
    packConditionsOf(group.account, user),
  );
  group.log.addItem(number, 0, pack, answer);
  if (answer.code !== SUCCESS.code || group.packs.isSecret(pack.serialNumber)) group.log.queueDiagnosis('PACK', number);
  else if (operation.code === 'G120') group.packs.meetLostReply(pack.serialNumber);
  if (!isAboutPack(answer.code)) return { code: answer.code };
  return { code: answer.code, alert: answer.alert, content: { kind: 'pack', sent: pack, answer } };
}

function acceptBulk(
  group: CallGroup,
  call: NumberedCall,
  { operation, packCount, firstPacks }: CommandOf<'bulk'>,
): OperationResult {
  const { stagedBulkId, user, number, nmvsTrxId, version } = call;
  if (!stagedBulkId) return { code: 'NMVS_FE_SN_01' };
  const delayMs = bulkDelayOf(group.account, user);
  const packDelayMs = group.packs.meetSlowResult(firstPacks);
  group.newBulks.push({
    id: stagedBulkId,
    accountId: user.accountId,
    number,
    ticket: nmvsTrxId,
    userId: user.userId,
    role: user.role,
    operation: operation.code,
    version,
    total: packCount,
    heldUntil: delayMs ? after(group.now, delayMs) : null,
    heldByPackUntil: packDelayMs ? after(group.now, packDelayMs) : null,
  });
  return SUCCESS;
}

function giveBulkResult(group: CallGroup, { foundBulk, fault }: NumberedCall): OperationResult {
  if (!foundBulk?.result || isHeld(foundBulk.bulk, group.now)) return { code: 'NMVS_FE_TX_02' };
  if (fault?.fault !== 'LOST_REPLY') group.fetchedBulkIds.push(foundBulk.bulk.id);
  return { ...SUCCESS, content: { kind: 'bulkResult', result: foundBulk.result } };
}

function changePassword(group: CallGroup, { user, number, passwordChange }: NumberedCall): OperationResult {
  if (!passwordChange || 'refusal' in passwordChange) return { code: passwordChange?.refusal ?? 'NMVS_ERROR' };
  group.changeUser(user, {
    ...withPassword(user, passwordChange.newHash, 'changed', group.now),
    passwordChangedAt: group.now,
    passwordFromCall: number,
  });
  return SUCCESS;
}

function loadTerms({ user }: NumberedCall): OperationResult {
  const terms = { termsVersion: user.termsVersion, termsStartedAt: user.termsStartedAt };
  return { ...SUCCESS, content: { kind: 'terms', terms, accepted: !hasUnacceptedTerms(user) } };
}

function acceptTerms(group: CallGroup, { user }: NumberedCall, termsVersion: number): OperationResult {
  if (termsVersion !== user.termsVersion || !hasUnacceptedTerms(user)) return { code: 'NMVS_NC_PMS_23' };
  group.changeUser(user, { acceptedTermsVersion: termsVersion });
  return SUCCESS;
}

function giveCertificate(group: CallGroup, call: NumberedCall): OperationResult {
  const { user, command, number, certificateOrder: order } = call;
  if (!order || 'refusal' in order) return { code: order?.refusal ?? 'NMVS_ERROR' };
  const { tanHash } = order;
  const certificate = { ...order.certificate, row: { ...order.certificate.row, fromCall: number } };
  if (command.kind === 'certificateByTan') {
    // Another call may have used the TAN since it was checked.
    if (tanHash !== user.tanHash) return { code: 'NMVS_FE_PKI_07' };
    group.changeUser(user, { tanHash: null });
    group.certificates.addReplacement(certificate);
  } else group.certificates.addSuccessor(certificate);
  const { p12, passphrase } = certificate.bundle;
  return { ...SUCCESS, content: { kind: 'certificate', file: { name: `${user.userId}.p12`, p12, passphrase } } };
}

function giveProducts({ productList }: NumberedCall): OperationResult {
  return productList ? { ...SUCCESS, content: { kind: 'masterData', result: productList } } : { code: 'NMVS_ERROR' };
}

/** Carries out the command of a user who is logged in and is allowed to send it. */
export function performOperation(group: CallGroup, call: NumberedCall, command: UserCommand): OperationResult {
  switch (command.kind) {
    case 'pack':
      return decidePack(group, call, command);
    case 'bulk':
      return acceptBulk(group, call, command);
    case 'bulkResult':
      return giveBulkResult(group, call);
    case 'changePassword':
      return changePassword(group, call);
    case 'loadTerms':
      return loadTerms(call);
    case 'acceptTerms':
      return acceptTerms(group, call, command.termsVersion);
    case 'masterData':
      return giveProducts(call);
    case 'certificateByTan':
    case 'renewCertificate':
      return giveCertificate(group, call);
  }
}
