import type { Condition } from '../../../contract/conditions.ts';
import type { UsedCredentials } from '../../../domain/baseline/grade.ts';
import { outcomeOf } from '../../../domain/return-codes.ts';
import { packCountOf } from '../messages/command.ts';
import type { CallOutcome } from '../messages/outcome.ts';
import type { NamedPack } from '../messages/summary.ts';
import type { CallGroup, NumberedCall } from './call-group.ts';

const KEPT_OF_REFUSED_BULK = 1000;

interface LogEntry {
  outcome: CallOutcome;
  responseBody: Buffer;
  conditions: Condition[];
  /** The sets whose logs show the call. */
  setIds: string[];
  usedCredentials: UsedCredentials | null;
}

/** A bulk's result tells the state of its packs, and so does an answer that a condition has chosen. */
function secretsInResponse(group: CallGroup, { foundBulk }: NumberedCall, { content }: CallOutcome): string[] {
  if (content?.kind === 'bulkResult') return group.secretsOfBulks.get(foundBulk?.bulk.number ?? 0) ?? [];
  return content?.kind === 'pack' && group.packs.isSecret(content.sent.serialNumber) ? [content.sent.serialNumber] : [];
}

/** The packs that the call names, unless they have an item in the log or will get one from the bulk's job. */
function unansweredPacks(
  { log, newBulks }: CallGroup,
  { number, command, logged }: NumberedCall,
): readonly NamedPack[] {
  if (log.hasItems(number) || newBulks.at(-1)?.number === number) return [];
  if (command.kind !== 'bulk') return logged.summary.packs;
  const packs: NamedPack[] = [];
  for (const chunk of command.chunks()) if (packs.push(...chunk) >= KEPT_OF_REFUSED_BULK) break;
  return packs.slice(0, KEPT_OF_REFUSED_BULK);
}

export function logCall(group: CallGroup, call: NumberedCall, entry: LogEntry): void {
  const { log } = group;
  const { number, command, logged } = call;
  const { outcome, conditions } = entry;
  const { summary } = logged;
  // An unreadable request may have been refused for another reason first, such as an expired certificate.
  const isRefusedAsUnreadable = command.kind === 'unreadable' && outcome.code === command.returnCode;
  // A missing digest would tell that a secret pack's answer was a success.
  const needsDigest =
    outcome.code !== 'NMVS_SUCCESS' || summary.packs.some(({ serialNumber }) => group.packs.isSecret(serialNumber));
  const row = {
    number,
    nmvsTrxId: outcome.nmvsTrxId,
    at: outcome.at,
    userId: call.user.userId,
    version: call.version,
    operation: summary.operation,
    clientTrxId: summary.clientTrxId,
    softwareName: summary.softwareName ?? null,
    softwareVersion: summary.softwareVersion ?? null,
    subUserId: summary.subUserId ?? null,
    sentByPortal: call.sentByPortal === true,
    requestDigest: needsDigest ? logged.digest() : null,
    returnCode: outcome.code,
    outcome: outcomeOf(outcome.code, outcome.alert === true),
    detail: isRefusedAsUnreadable ? command.detail.replaceAll('\0', '␀') : null,
    itemCount: packCountOf(command),
    sentPacks: log.hasItems(number) || summary.packs.length === 0 ? null : [...summary.packs],
    bulkNumber: call.foundBulk?.bulk.number ?? null,
    conditions: conditions.length > 0 ? conditions : null,
    usedCredentials: entry.usedCredentials,
  };
  const bodies = { request: logged.body, response: entry.responseBody, faultExcerpt: logged.faultExcerpt };
  if (!log.hasItems(number)) log.hideResponse(number, secretsInResponse(group, call, outcome));
  log.addUnanswered(number, unansweredPacks(group, call));
  log.addCall(row, bodies, entry.setIds);
  if (logged.mayContainPlaceholder || call.authentication?.identityRefusal || isRefusedAsUnreadable)
    log.queueDiagnosis('REQUEST', number);
}
