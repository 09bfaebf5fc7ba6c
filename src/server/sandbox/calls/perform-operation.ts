import { type ActiveFault, CONDITION_LIMITS } from '../../../contract/conditions.ts';
import { termsWait } from '../../../domain/admission.ts';
import type { ReturnCode } from '../../../domain/return-codes.ts';
import { after, latestEnd } from '../../../domain/time.ts';
import type { SandboxAccount } from '../account.ts';
import type { LogWriter } from '../log/log-writer.ts';
import type { Shelf } from '../packs/locked-packs.ts';
import type { SentPack, SoapRequest } from '../soap/request.ts';
import { writePack, writeProduct, writeTerms } from '../soap/write-response.ts';
import type { bulks, clientCertificates } from '../tables.ts';
import { type SandboxUser, withPassword } from '../users.ts';
import type { Call } from './call.ts';

/** What one group of calls has read under the account's lock, and what it will write. */
export interface Group {
  now: Date;
  account: SandboxAccount;
  shelf: Shelf;
  log: LogWriter;
  changeUser(user: SandboxUser, changes: Partial<SandboxUser>): void;
  newBulks: (typeof bulks.$inferInsert)[];
  fetchedBulkIds: string[];
}

/** A call with its place in the log. */
export interface Turn extends Call {
  user: SandboxUser;
  certificate: typeof clientCertificates.$inferSelect;
  fault: ActiveFault | undefined;
  number: number;
  nmvsTrxId: string;
  /** The sets in whose logs it shows. */
  setIds: string[];
}

export interface Performance {
  code: ReturnCode;
  alert?: boolean;
  /** What the response's Body holds before its ReturnCode. */
  content?: string;
  moreContent?: AsyncIterable<string> | undefined;
  reqType?: string | undefined;
}

const SUCCESS = { code: 'NMVS_SUCCESS' } as const;

function decidePack(group: Group, { user, address, number }: Turn, { operation, packs }: SoapRequest): Performance {
  const request = packs[0] as SentPack;
  const decision = group.shelf.decide(
    { request, operation, version: address.version, userId: user.userId, role: user.role },
    group.now,
  );
  group.log.addItem(number, 0, request, decision);
  if (decision.code !== SUCCESS.code) group.log.queueDiagnosis('PACK', number);
  return {
    code: decision.code,
    alert: decision.alert,
    content: writeProduct(request, decision) + writePack(request, decision),
  };
}

function acceptBulk(group: Group, turn: Turn, { operation, packCount }: SoapRequest): Performance {
  const { preparation, user, number, nmvsTrxId, address } = turn;
  if (!preparation.stagedBulkId) return { code: 'NMVS_FE_SN_01' };
  group.newBulks.push({
    id: preparation.stagedBulkId,
    accountId: user.accountId,
    number,
    ticket: nmvsTrxId,
    userId: user.userId,
    role: user.role,
    operation: operation.code,
    version: address.version,
    total: packCount,
    heldUntil: group.account.bulkDelayMs ? after(group.now, group.account.bulkDelayMs) : null,
  });
  return SUCCESS;
}

function giveResult(group: Group, { preparation: { result }, fault }: Turn, { operation }: SoapRequest): Performance {
  const heldUntil = result?.bulk.heldUntil ?? group.now;
  const isHeld = heldUntil > group.now && heldUntil < latestEnd(group.now, CONDITION_LIMITS.bulkDelayMs);
  if (!result?.xml || isHeld) return { code: 'NMVS_FE_TX_02' };
  if (fault?.fault !== 'LOST_REPLY') group.fetchedBulkIds.push(result.bulk.id);
  const reqType = operation.form === 'bulkResult' ? result.bulk.operation : undefined;
  return { ...SUCCESS, content: result.xml.start, moreContent: result.xml.rest, reqType };
}

function changePassword(group: Group, { user, preparation: { passwordChange } }: Turn): Performance {
  if (!passwordChange || 'refusal' in passwordChange) return { code: passwordChange?.refusal ?? 'NMVS_ERROR' };
  group.changeUser(user, withPassword(user, passwordChange.newHash, 'changed', group.now));
  return SUCCESS;
}

function acceptTerms(group: Group, { user }: Turn, { termsVersion }: SoapRequest): Performance {
  if (termsVersion !== group.account.termsVersion || !termsWait(user, group.account)) return { code: 'NMVS_NC_PMS_23' };
  group.changeUser(user, { acceptedTermsVersion: termsVersion });
  return SUCCESS;
}

/** Carries out the request of a user who has been let in. */
export function performOperation(group: Group, turn: Turn, request: SoapRequest): Performance {
  switch (request.operation.form) {
    case 'single':
    case 'undo':
    case 'manual':
    case 'manualUndo':
      return decidePack(group, turn, request);
    case 'bulk':
    case 'bulkUndo':
    case 'mixedBulk':
      return acceptBulk(group, turn, request);
    case 'bulkResult':
    case 'mixedBulkResult':
      return giveResult(group, turn, request);
    case 'changePassword':
      return changePassword(group, turn);
    case 'loadTerms':
      return { ...SUCCESS, content: writeTerms(group.account, !termsWait(turn.user, group.account)) };
    case 'acceptTerms':
      return acceptTerms(group, turn, request);
    case 'ping':
      return SUCCESS;
  }
}
