import { mayHoldPlaceholder } from '../../../domain/diagnosis/explain-request.ts';
import { CLIENT_LOGIN_ID, isBulk } from '../../../domain/operations.ts';
import type { Platform } from '../../platform/platform.ts';
import { findBulkResult } from '../bulks/bulk-result.ts';
import { stageBulk } from '../bulks/stage-bulk.ts';
import type { Reservation } from '../capacity.ts';
import { LIMITS } from '../limits.ts';
import { toLoggedBody } from '../log/log-writer.ts';
import type { BodyText } from '../soap/body-text.ts';
import { maskKnownPasswords, maskPasswords } from '../soap/mask-passwords.ts';
import type { Reading } from '../soap/read-request.ts';
import { salvage } from '../soap/salvage.ts';
import type { Call, Preparation } from './call.ts';
import type { PasswordCheck } from './password-check.ts';

/** On each side of a fault: more than one item of a mixed bulk. */
const EXCERPT_LENGTH = 2000;

function excerptBeyondCut(xml: BodyText, faultOffset = 0): Buffer | null {
  if (faultOffset + EXCERPT_LENGTH <= LIMITS.loggedBodyBytes) return null;
  // From the start of a tag: the tail of a password would not be recognised as one.
  const excerpt = xml.slice(faultOffset - EXCERPT_LENGTH, faultOffset + EXCERPT_LENGTH).replace(/^[^<]*/, '');
  return Buffer.from(maskPasswords(excerpt));
}

/** What the log keeps of a request. No password gets past here. */
export function describeForLog(
  xml: BodyText,
  reading: Reading,
): Pick<Call, 'clues' | 'loggedBody' | 'faultExcerpt' | 'mayHoldPlaceholder'> {
  const start = xml.slice(0, LIMITS.loggedBodyBytes + 1);
  const kept = start.slice(0, LIMITS.loggedBodyBytes);
  const isCut = kept.length < start.length;
  if (!reading.request) {
    const masked = maskPasswords(kept);
    return {
      clues: salvage(masked),
      loggedBody: toLoggedBody(masked, isCut),
      faultExcerpt: excerptBeyondCut(xml, reading.faultOffset),
      mayHoldPlaceholder: false,
    };
  }
  const { operation, header, packs, oldPassword, newPassword } = reading.request;
  return {
    faultExcerpt: null,
    mayHoldPlaceholder: mayHoldPlaceholder(kept),
    loggedBody: toLoggedBody(maskKnownPasswords(kept, [header?.password, oldPassword, newPassword]), isCut),
    clues: {
      operation: operation.code,
      clientTrxId: header?.clientTrxId ?? '',
      softwareName: header?.softwareName,
      softwareVersion: header?.softwareVersion,
      packs,
    },
  };
}

export async function prepareCall(
  platform: Platform,
  passwords: PasswordCheck,
  { holder, reading: { request } }: Pick<Call, 'holder' | 'reading'>,
  room: Reservation,
  skipCache: boolean,
): Promise<Preparation> {
  if (!request?.header) return {};
  const { operation, header, ticket, oldPassword, newPassword } = request;
  if (header.userId !== holder.userId)
    return { stranger: (await passwords.exists(header.userId)) ? 'NMVS_FE_PKI_06' : 'NMVS_FE_AU_01' };
  if (header.clientLoginId !== CLIENT_LOGIN_ID) return { stranger: 'NMVS_FE_AU_01' };
  const proof = await passwords.prove(holder.userId, header.password, skipCache);
  if (!proof.passwordIsRight) return proof;
  if (ticket) return { ...proof, result: await findBulkResult(platform.db, holder, operation, ticket, room) };
  if (oldPassword && newPassword) {
    return {
      ...proof,
      passwordChange: await passwords.judgeChange(holder.userId, header.password, oldPassword, newPassword),
    };
  }
  if (isBulk(operation)) return { ...proof, stagedBulkId: await stageBulk(platform, request) };
  return proof;
}
