import type { Terms } from '../../../domain/admission.ts';
import { namespaces, type Operation, rootElement, SOAP_NAMESPACE, type Version } from '../../../domain/operations.ts';
import { NOTIFICATIONS } from '../../../domain/return-codes.ts';
import { escapeXml } from '../../../domain/soap/xml.ts';
import type { Ping, UserCommand } from '../messages/command.ts';
import type { CallOutcome, CertificateFile } from '../messages/outcome.ts';
import { element, textElement, writeReturnCode, writeTransaction } from './write-elements.ts';

const OPEN_ENVELOPE = `<?xml version="1.0" encoding="UTF-8"?><soap:Envelope xmlns:soap="${SOAP_NAMESPACE}">`;
const TERMS_TEXT =
  'This sandbox is for testing software with invented packs. Send it no data of real packs, patients or customers.';

/** The XML before and after the content of the response's root element. */
function envelopeAround(operation: Operation, version: Version): [string, string] {
  const { root, types } = namespaces(version);
  const name = `ns2:${rootElement(operation, 'Response')}`;
  return [
    `${OPEN_ENVELOPE}<soap:Body><${name} xmlns:ns2="${root}" xmlns:ns1="${types}">`,
    `</${name}></soap:Body></soap:Envelope>`,
  ];
}

export function writePingResponse({ operation, text }: Ping, version: Version): string {
  return envelopeAround(operation, version).join(textElement('Output', text));
}

function writeHeader({ header, operation }: UserCommand, outcome: CallOutcome): string {
  const { clientLoginId, userId, subUserId, language, clientTrxId } = header;
  const { nmvsTrxId, at, content } = outcome;
  const auth =
    element('ClientLoginId', clientLoginId) + element('UserId', userId) + textElement('SubUserId', subUserId);
  const namesItsBulk = operation.form === 'bulkResult' && content?.kind === 'bulkResult';
  const reqType = namesItsBulk ? content.result.operation.code : undefined;
  const transaction = writeTransaction({ language, clientTrxId, nmvsTrxId, timestamp: at.toISOString(), reqType });
  const notifications = outcome.notifications.map(
    (code) => `<ns1:Notification ns1:notificationCode="${code}" ns1:notificationDesc="${NOTIFICATIONS[code]}"/>`,
  );
  return element('Header', element('Auth', auth) + transaction + notifications.join(''));
}

/** The XML before and after the outcome's content. It includes the header and the return code. */
export function responseAround(command: UserCommand, version: Version, outcome: CallOutcome): [string, string] {
  const [opening, closing] = envelopeAround(command.operation, version);
  return [
    `${opening}${writeHeader(command, outcome)}<ns1:Body>`,
    `${writeReturnCode(outcome, outcome.nmvsTrxId)}</ns1:Body>${closing}`,
  ];
}

export function writeCertificate({ name, p12, passphrase }: CertificateFile): string {
  return `<ns1:Cert ns1:name="${escapeXml(name)}" ns1:passphrase="${escapeXml(passphrase)}">${p12}</ns1:Cert>`;
}

export function writeTerms({ termsVersion, termsStartedAt }: Terms, accepted: boolean): string {
  const text = element('Version', String(termsVersion)) + element('Text', TERMS_TEXT);
  return element(
    'TermsAndConditions',
    text + element('StartDate', termsStartedAt.toISOString()) + element('AcceptedByUser', String(accepted)),
  );
}
