import type { CallRequest } from '../calls/call.ts';
import type { Command } from '../messages/command.ts';
import type { BodyText } from './body-text.ts';
import type { Address } from './envelope-checker.ts';
import { toLoggedRequest } from './logged-bodies.ts';
import { maskDetail } from './mask-secrets.ts';
import type { Reading } from './read-request.ts';
import { SoapReplyWriter } from './reply-writer.ts';

/** The request's root element is within this many characters, unless it has very long SOAP headers. */
const START_LENGTH = 16 * 1024;

/** The code that decides the call sees no XML. */
export function toCallRequest({ service, version }: Address, xml: BodyText, read: Reading): CallRequest {
  // A G615 that was sent to another service is refused.
  const mayHoldTan = service === 'Pki' || (read.fault !== undefined && xml.slice(0, START_LENGTH).includes('G615Re'));
  const reading: Reading = read.fault
    ? { ...read, fault: { ...read.fault, detail: maskDetail(read.fault.detail, mayHoldTan) } }
    : read;
  const command: Command = reading.fault
    ? { kind: 'unreadable', returnCode: reading.fault.returnCode, detail: reading.fault.detail }
    : reading.command;
  const replyWriter = new SoapReplyWriter(reading, version);
  return { version, command, logged: toLoggedRequest(xml, reading, mayHoldTan), replyWriter };
}
