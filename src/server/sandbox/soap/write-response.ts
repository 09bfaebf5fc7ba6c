import type { Terms } from '../../../domain/admission.ts';
import type { Decision } from '../../../domain/decide.ts';
import { namespaces, type Operation, rootElement, SOAP_NAMESPACE, type Version } from '../../../domain/operations.ts';
import { NOTIFICATIONS, type Notification, RETURN_CODES, type ReturnCode } from '../../../domain/return-codes.ts';
import { escapeXml } from '../../../domain/soap/xml.ts';
import { alertIdOf } from '../transaction-id.ts';
import type { Fault, RequestHeader, SentPack } from './request.ts';

// Real clients match the prefixes soap, ns1 and ns2 literally, and want them declared where they are here.

export interface Stamp {
  nmvsTrxId: string;
  timestamp: string;
}

export type Answer = Omit<Decision, 'change'>;

const OPEN_ENVELOPE = `<?xml version="1.0" encoding="UTF-8"?><soap:Envelope xmlns:soap="${SOAP_NAMESPACE}">`;
const TERMS_TEXT =
  'This sandbox is for testing software with invented packs. Send it no data of real packs, patients or customers.';
/** Clients fail on a product without a batch, and an unknown pack that was entered by hand has none to echo. */
const NO_BATCH = { batchId: 'UNKNOWN', expiryDate: '000100' };

const element = (name: string, content: string): string => `<ns1:${name}>${content}</ns1:${name}>`;
const textElement = (name: string, text: string | undefined): string =>
  text === undefined ? '' : element(name, escapeXml(text));

/** What comes before and after the content of the response's root element. */
export function responseFrame(operation: Operation, version: Version): [string, string] {
  const { root, types } = namespaces(version);
  const name = `ns2:${rootElement(operation, 'Response')}`;
  return [
    `${OPEN_ENVELOPE}<soap:Body><${name} xmlns:ns2="${root}" xmlns:ns1="${types}">`,
    `</${name}></soap:Body></soap:Envelope>`,
  ];
}

export function writePingOutput(text: string): string {
  return textElement('Output', text);
}

function writeTransaction(language: string, clientTrxId: string, stamp: Stamp, reqType?: string): string {
  const ids = element('ClientTrxId', clientTrxId) + element('NMVSTrxId', stamp.nmvsTrxId);
  return element(
    'Transaction',
    textElement('Language', language) + ids + element('Timestamp', stamp.timestamp) + textElement('ReqType', reqType),
  );
}

export function writeHeader(
  header: RequestHeader,
  stamp: Stamp,
  notifications: Notification[],
  reqType?: string,
): string {
  const auth =
    element('ClientLoginId', header.clientLoginId) +
    element('UserId', header.userId) +
    textElement('SubUserId', header.subUserId);
  const notes = notifications.map(
    (code) => `<ns1:Notification ns1:notificationCode="${code}" ns1:notificationDesc="${NOTIFICATIONS[code]}"/>`,
  );
  return element(
    'Header',
    element('Auth', auth) + writeTransaction(header.language, header.clientTrxId, stamp, reqType) + notes.join(''),
  );
}

export function writeReturnCode({ code, alert }: { code: ReturnCode; alert?: boolean }, nmvsTrxId: string): string {
  const alertId = alert ? ` ns1:alertId="${alertIdOf(nmvsTrxId)}"` : '';
  return `<ns1:ReturnCode ns1:code="${code}" ns1:desc="${RETURN_CODES[code]}"${alertId}/>`;
}

export function writeProduct(sent: SentPack, { batch }: Pick<Answer, 'batch'>): string {
  const { batchId = NO_BATCH.batchId, expiryDate = NO_BATCH.expiryDate } = batch ?? sent;
  const code = `<ns1:ProductCode ns1:scheme="${sent.scheme}">${sent.productCode}</ns1:ProductCode>`;
  const flag = batch?.intermarket ? element('IntermarketFlag', 'true') : '';
  return element(
    'Product',
    code + flag + element('Batch', textElement('Id', batchId) + element('ExpDate', expiryDate)),
  );
}

/** In a bulk's result, a pack holds its own return code. */
export function writePack(sent: SentPack, answer: Answer, returnCode = ''): string {
  const content = textElement('Reason', answer.reason) + returnCode;
  return `<ns1:Pack ns1:sn="${escapeXml(sent.serialNumber)}" ns1:state="${answer.state}"${content ? `>${content}</ns1:Pack>` : '/>'}`;
}

export function writeMixedItem(sent: SentPack, answer: Answer, stamp: Stamp): string {
  const transaction = writeTransaction(sent.language ?? 'eng', sent.clientTrxId, stamp);
  const pack = writePack(sent, answer, writeReturnCode(answer, stamp.nmvsTrxId));
  return `<ns1:TrxItem ns1:reqType="${sent.operation}">${transaction}${writeProduct(sent, answer)}${pack}</ns1:TrxItem>`;
}

export function writeTerms({ termsVersion, termsStartedAt }: Terms, accepted: boolean): string {
  const text = element('Version', String(termsVersion)) + element('Text', TERMS_TEXT);
  return element(
    'TermsAndConditions',
    text + element('StartDate', termsStartedAt.toISOString()) + element('AcceptedByUser', String(accepted)),
  );
}

export function writeFault({ soapCode, returnCode, detail }: Fault): string {
  const upgrade =
    '<soap:Header><soap:Upgrade><soap:SupportedEnvelope qname="soap:Envelope"/></soap:Upgrade></soap:Header>';
  return [
    OPEN_ENVELOPE,
    soapCode === 'VersionMismatch' ? upgrade : '',
    `<soap:Body><soap:Fault><soap:Code><soap:Value>soap:${soapCode}</soap:Value></soap:Code>`,
    `<soap:Reason><soap:Text xml:lang="en">${returnCode}: ${RETURN_CODES[returnCode]}</soap:Text></soap:Reason>`,
    `<soap:Detail><Explanation xmlns="urn:nmvs-portal:sandbox">${escapeXml(detail)}</Explanation></soap:Detail>`,
    '</soap:Fault></soap:Body></soap:Envelope>',
  ].join('');
}
