import { mayContainPlaceholder } from '../../../domain/diagnosis/explain-request.ts';
import type { LoggedRequest, Reply } from '../calls/call.ts';
import { LIMITS } from '../limits.ts';
import type { Ping, UserCommand } from '../messages/command.ts';
import { summarise } from '../messages/summary.ts';
import type { BodyText } from './body-text.ts';
import { maskKnownPasswords, maskPasswords } from './mask-passwords.ts';
import type { Reading } from './read-request.ts';
import { summariseUnreadable } from './summarise-unreadable.ts';

const CUT_MARK = Buffer.from('\n<!-- The log keeps the first 1 MB of a message. The rest is cut. -->');

/** The characters kept on each side of an error. This is more than one item of a mixed bulk. */
const EXCERPT_LENGTH = 2000;

export function toLoggedBody(text: string, hasMore: boolean): Buffer {
  const body = Buffer.from(text);
  return hasMore || body.length > LIMITS.loggedBodyBytes
    ? Buffer.concat([body.subarray(0, LIMITS.loggedBodyBytes), CUT_MARK])
    : body;
}

export function toLoggedResponse({ body, rest }: Reply): Buffer {
  return toLoggedBody(body, rest !== undefined);
}

function excerptBeyondCut(xml: BodyText, faultOffset = 0): Buffer | null {
  if (faultOffset + EXCERPT_LENGTH <= LIMITS.loggedBodyBytes) return null;
  // The excerpt starts at a tag, because the second half of a password would not be recognised as a password.
  const excerpt = xml.slice(faultOffset - EXCERPT_LENGTH, faultOffset + EXCERPT_LENGTH).replace(/^[^<]*/, '');
  return Buffer.from(maskPasswords(excerpt));
}

function passwordsIn(command: UserCommand | Ping): string[] {
  if (command.kind === 'ping') return [];
  const { password } = command.header;
  return command.kind === 'changePassword' ? [password, command.oldPassword, command.newPassword] : [password];
}

/** What the log keeps of a request, with every password masked. */
export function toLoggedRequest(xml: BodyText, reading: Reading): LoggedRequest {
  const start = xml.slice(0, LIMITS.loggedBodyBytes + 1);
  const kept = start.slice(0, LIMITS.loggedBodyBytes);
  const isCut = kept.length < start.length;
  if (reading.fault) {
    const masked = maskPasswords(kept);
    return {
      summary: summariseUnreadable(masked),
      body: toLoggedBody(masked, isCut),
      faultExcerpt: excerptBeyondCut(xml, reading.faultOffset),
      mayContainPlaceholder: false,
    };
  }
  return {
    summary: summarise(reading.command),
    body: toLoggedBody(maskKnownPasswords(kept, passwordsIn(reading.command)), isCut),
    faultExcerpt: null,
    mayContainPlaceholder: mayContainPlaceholder(kept),
  };
}
