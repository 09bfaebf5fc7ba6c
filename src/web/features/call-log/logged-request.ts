import { MAX_SENT_XML_LENGTH } from '../../../contract/try-call.ts';
import { indentXml } from '../../../domain/indent-xml.ts';
import { NEW_PASSWORD_PLACEHOLDER, PASSWORD_PLACEHOLDER } from '../../../domain/soap/sample-request.ts';
import type { LoggedCall } from './logged-call.ts';

type Logged = Pick<LoggedCall, 'inputData' | 'returnCode' | 'businessProcessId'>;

const PLACEHOLDERS = { Password: PASSWORD_PLACEHOLDER, NewPassword: NEW_PASSWORD_PLACEHOLDER, Tan: 'YOUR-TAN' };
/** A generated client may declare a namespace on each element. */
const MASKED_SECRET = /([:<](Password|NewPassword|Tan)(?:\s[^<>]*)?>)\*{8}(?=<)/g;
const ELEMENT_TEXT = /<[^/<>][^<>]*(?<!\/)>([^<]+)<\//g;

/** The request with placeholders for its secrets, or undefined if the log does not have all of it. */
export function wholeRequest({ inputData }: Logged): string | undefined {
  if (!inputData || inputData.endsWith('The rest is cut. -->')) return undefined;
  return inputData.replace(MASKED_SECRET, (_, tag, name: keyof typeof PLACEHOLDERS) => tag + PLACEHOLDERS[name]);
}

/** Why the portal cannot send the request again, however it is changed. */
export function whyNotSendable(call: Logged): string | undefined {
  const xml = wholeRequest(call);
  if (!xml) return 'The log does not have the whole request of that call, so it cannot be sent again.';
  if (call.businessProcessId === 'G615') return 'The portal does not send G615. You can send it with curl.';
  if (xml.length > MAX_SENT_XML_LENGTH) return 'That request is too long for the portal. You can send it with curl.';
  return undefined;
}

/** The request is indented only where that changes nothing. An error in the XML has a line and a column. */
export function editableRequest(call: Logged): string {
  const xml = wholeRequest(call) ?? '';
  const wouldTrimValue = [...xml.matchAll(ELEMENT_TEXT)].some(([, text = '']) => !text.trim() || text.includes('\n'));
  if (wouldTrimValue || call.returnCode.startsWith('NMVS_TE_XM')) return xml;
  const indented = indentXml(xml);
  return indented.length > MAX_SENT_XML_LENGTH ? xml : indented;
}

/** A request is sent again to the address that its XML asks for, so it would not fail in the same way. */
export function noteOnAddress({ problem = '' }: LoggedCall): string | undefined {
  return /^\w+ (was sent to|is in the namespace .* Allowed at) \//.test(problem)
    ? 'That call went to an address that does not fit its request. This one goes to the address that the request asks for.'
    : undefined;
}
