// Real clients look for the exact prefixes soap, ns1 and ns2, and need them declared on the same elements as here.
import { RETURN_CODES, type ReturnCode } from '../../../domain/return-codes.ts';
import { escapeXml } from '../../../domain/soap/xml.ts';
import { alertIdOf } from '../transaction-id.ts';

export const element = (name: string, content: string): string => `<ns1:${name}>${content}</ns1:${name}>`;

export const textElement = (name: string, text: string | undefined): string =>
  text === undefined ? '' : element(name, escapeXml(text));

interface TransactionFields {
  language: string;
  clientTrxId: string;
  nmvsTrxId: string;
  timestamp: string;
  reqType?: string | undefined;
}

export function writeTransaction({ language, clientTrxId, nmvsTrxId, timestamp, reqType }: TransactionFields): string {
  const ids = element('ClientTrxId', clientTrxId) + element('NMVSTrxId', nmvsTrxId);
  return element(
    'Transaction',
    textElement('Language', language) + ids + element('Timestamp', timestamp) + textElement('ReqType', reqType),
  );
}

export function writeReturnCode({ code, alert }: { code: ReturnCode; alert?: boolean }, nmvsTrxId: string): string {
  const alertId = alert ? ` ns1:alertId="${alertIdOf(nmvsTrxId)}"` : '';
  return `<ns1:ReturnCode ns1:code="${code}" ns1:desc="${RETURN_CODES[code]}"${alertId}/>`;
}
