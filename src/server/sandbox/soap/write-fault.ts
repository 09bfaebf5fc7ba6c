import { SOAP_NAMESPACE } from '../../../domain/operations.ts';
import { RETURN_CODES } from '../../../domain/return-codes.ts';
import { escapeXml, SOAP_11_NAMESPACE } from '../../../domain/soap/xml.ts';
import type { Reply } from '../calls/call.ts';
import type { Fault } from './fault.ts';
import type { Dialect } from './read-request.ts';
import { writeFaultAddressing } from './write-addressing.ts';

const SOAP_11_CODES: Partial<Record<Fault['soapCode'], string>> = { Sender: 'Client', Receiver: 'Server' };
const UPGRADE = `<env:Upgrade xmlns:env="${SOAP_NAMESPACE}"><env:SupportedEnvelope qname="env:Envelope"/></env:Upgrade>`;

const reasonOf = ({ returnCode }: Fault): string => `${returnCode}: ${RETURN_CODES[returnCode]}`;

function writeSoap12(fault: Fault): string {
  return [
    `<soap:Code><soap:Value>soap:${fault.soapCode}</soap:Value></soap:Code>`,
    `<soap:Reason><soap:Text xml:lang="en">${reasonOf(fault)}</soap:Text></soap:Reason>`,
    `<soap:Detail><Explanation xmlns="urn:nmvs-portal:sandbox">${escapeXml(fault.detail)}</Explanation></soap:Detail>`,
  ].join('');
}

/** SOAP 1.1 keeps `detail` for errors in the Body, so the explanation is a part of the text. */
function writeSoap11(fault: Fault): string {
  const code = SOAP_11_CODES[fault.soapCode] ?? fault.soapCode;
  return `<faultcode>soap:${code}</faultcode><faultstring>${reasonOf(fault)} ${escapeXml(fault.detail)}</faultstring>`;
}

/** Some parsers refuse a namespace that is not a URI, and all refuse a second prefix for that of `xml`. */
const SAFE_NAMESPACE = /^(?!http:\/\/www\.w3\.org\/XML\/)(urn:[\w.:-]+|https?:\/\/[\w./-]+)$/;

function writeNotUnderstood({ uri, local }: NonNullable<Fault['notUnderstood']>): string {
  return SAFE_NAMESPACE.test(uri) ? `<soap:NotUnderstood xmlns:h="${uri}" qname="h:${local}"/>` : '';
}

/** A SOAP 1.1 client cannot read a SOAP 1.2 fault, so it gets a fault of its own version. */
export function faultReply(fault: Fault, { isSoap11, addressing }: Dialect = {}): Reply {
  const blocks = [
    addressing ? writeFaultAddressing(addressing) : '',
    fault.soapCode === 'VersionMismatch' ? UPGRADE : '',
    fault.notUnderstood ? writeNotUnderstood(fault.notUnderstood) : '',
  ].join('');
  const body = [
    `<?xml version="1.0" encoding="UTF-8"?><soap:Envelope xmlns:soap="${isSoap11 ? SOAP_11_NAMESPACE : SOAP_NAMESPACE}">`,
    blocks && `<soap:Header>${blocks}</soap:Header>`,
    `<soap:Body><soap:Fault>${isSoap11 ? writeSoap11(fault) : writeSoap12(fault)}</soap:Fault></soap:Body></soap:Envelope>`,
  ].join('');
  return { status: fault.status ?? 500, body, ...(isSoap11 && { contentType: 'text/xml; charset=utf-8' }) };
}
