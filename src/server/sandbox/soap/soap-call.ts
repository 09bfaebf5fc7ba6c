import type { Version } from '../../../domain/operations.ts';
import type { Call, CertificateOwner } from '../calls/call.ts';
import type { Command } from '../messages/command.ts';
import type { BodyText } from './body-text.ts';
import { toLoggedRequest } from './logged-bodies.ts';
import type { Reading } from './read-request.ts';
import { SoapReplyWriter } from './reply-writer.ts';

/** Turns a SOAP request into a call. The code that decides the call sees no XML. */
export function toCall(owner: CertificateOwner, version: Version, xml: BodyText, reading: Reading): Call {
  const command: Command = reading.fault
    ? { kind: 'unreadable', returnCode: reading.fault.returnCode, detail: reading.fault.detail }
    : reading.command;
  const replyWriter = new SoapReplyWriter(reading, version);
  return { owner, version, command, logged: toLoggedRequest(xml, reading), replyWriter };
}
