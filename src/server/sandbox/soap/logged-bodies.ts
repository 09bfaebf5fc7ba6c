import { mayContainPlaceholder } from '../../../domain/diagnosis/explain-request.ts';
import { sha256 } from '../../platform/crypto/secrets.ts';
import type { LoggedRequest, Reply } from '../calls/call.ts';
import { LIMITS } from '../limits.ts';
import type { Ping, UserCommand } from '../messages/command.ts';
import { summarise } from '../messages/summary.ts';
import type { BodyText } from './body-text.ts';
import { maskCertificate, maskKnownSecrets, maskSecrets, maskTanShapes } from './mask-secrets.ts';
import type { Reading } from './read-request.ts';
import { summariseUnreadable } from './summarise-unreadable.ts';

const CUT_MARK = Buffer.from('\n<!-- The log keeps the first 1 MB of a message. The rest is cut. -->');

/** The characters kept on each side of an error. This is more than one item of a mixed bulk. */
const EXCERPT_LENGTH = 2000;

function toLoggedBody(text: string, hasMore: boolean): Buffer {
  const body = Buffer.from(text);
  return hasMore || body.length > LIMITS.loggedBodyBytes
    ? Buffer.concat([body.subarray(0, LIMITS.loggedBodyBytes), CUT_MARK])
    : body;
}

export function toLoggedResponse({ body, rest }: Reply): Buffer {
  return toLoggedBody(maskCertificate(body), rest !== undefined);
}

function excerptBeyondCut(xml: BodyText, faultOffset = 0): string | undefined {
  if (faultOffset + EXCERPT_LENGTH <= LIMITS.loggedBodyBytes) return undefined;
  // The excerpt starts at a tag, because the second half of a secret would not be recognised as a secret.
  return xml.slice(faultOffset - EXCERPT_LENGTH, faultOffset + EXCERPT_LENGTH).replace(/^[^<]*/, '');
}

/** Software gives each try its own ids. */
const OWN_ID = /(<(?:[\w.-]{1,40}:)?(?:ClientTrxId|MessageID)(?:\s[^<>]{0,200})?>)[^<]*/g;
const DIGEST_LENGTH = 16;

function digestOf(masked: string, { command, fault }: Reading): string | null {
  // Such requests differ only in their secrets, or were not read.
  if (masked === '' || command?.kind === 'changePassword' || command?.kind === 'certificateByTan') return null;
  return sha256(`${fault?.detail} ${masked.replace(OWN_ID, '$1')}`).slice(0, DIGEST_LENGTH);
}

function secretsIn(command: UserCommand | Ping): string[] {
  if (command.kind === 'ping') return [];
  const { password } = command.header;
  if (command.kind === 'certificateByTan') return [password, command.tan];
  return command.kind === 'changePassword' ? [password, command.oldPassword, command.newPassword] : [password];
}

/** What the log keeps of a request, with every secret masked. Set `mayHoldTan` to look for a TAN out of its place too. */
export function toLoggedRequest(xml: BodyText, reading: Reading, mayHoldTan: boolean): LoggedRequest {
  const start = xml.slice(0, LIMITS.loggedBodyBytes + 1);
  const kept = start.slice(0, LIMITS.loggedBodyBytes);
  const isCut = kept.length < start.length;
  const withoutTans = (text: string): string => (mayHoldTan ? maskTanShapes(text) : text);
  if (reading.fault) {
    const masked = withoutTans(maskSecrets(kept));
    const maskedBody = toLoggedBody(masked, isCut);
    const excerpt = excerptBeyondCut(xml, reading.faultOffset);
    return {
      summary: summariseUnreadable(masked),
      body: maskedBody,
      faultExcerpt: excerpt === undefined ? null : Buffer.from(withoutTans(maskSecrets(excerpt))),
      mayContainPlaceholder: false,
      digest: () => digestOf(maskedBody.toString(), reading),
    };
  }
  const body = toLoggedBody(withoutTans(maskKnownSecrets(kept, secretsIn(reading.command))), isCut);
  return {
    summary: summarise(reading.command),
    body,
    faultExcerpt: null,
    mayContainPlaceholder: mayContainPlaceholder(kept),
    digest: () => digestOf(body.toString(), reading),
  };
}
