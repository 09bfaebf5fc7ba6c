import type { Label } from '../label.ts';
import {
  CLIENT_LOGIN_ID,
  isBulk,
  isManual,
  isSameBatchBulk,
  isUndo,
  namespaces,
  type Operation,
  operationOf,
  rootElement,
  SOAP_NAMESPACE,
} from '../operations.ts';
import { escapeXml } from './xml.ts';

export const PASSWORD_PLACEHOLDER = 'YOUR-PASSWORD';
export const NEW_PASSWORD_PLACEHOLDER = 'YOUR-NEW-PASSWORD';

export const NO_PACK: Label = {
  scheme: 'GTIN',
  productCode: 'YOUR-PRODUCT-CODE',
  batchId: 'YOUR-BATCH',
  expiryDate: 'YYMMDD',
  serialNumber: 'YOUR-SERIAL',
};

export interface Sender {
  userId: string;
  softwareName: string;
  clientTrxId: string;
}

function envelope(operation: Operation, content: string): string {
  const { root, types } = namespaces('v5');
  const name = rootElement(operation, 'Request');
  return `<soap:Envelope xmlns:soap="${SOAP_NAMESPACE}"
    xmlns:ns2="${root}" xmlns:ns1="${types}">
  <soap:Body>
    <ns2:${name}>
${content}
    </ns2:${name}>
  </soap:Body>
</soap:Envelope>`;
}

/** A v5 request, complete except for the password. */
function request(operation: Operation, sender: Sender, body: string | undefined): string {
  const bodyElement = body ? `\n      <ns1:Body>\n${body}\n      </ns1:Body>` : '\n      <ns1:Body/>';
  return envelope(
    operation,
    `      <ns1:Header>
        <ns1:Auth>
          <ns1:ClientLoginId>${CLIENT_LOGIN_ID}</ns1:ClientLoginId>
          <ns1:UserId>${sender.userId}</ns1:UserId>
          <ns1:Password>${PASSWORD_PLACEHOLDER}</ns1:Password>
        </ns1:Auth>
        <ns1:UserSoftware ns1:name="${escapeXml(sender.softwareName)}" ns1:supplier="Supplier" ns1:version="1.0"/>
        <ns1:Transaction>
          <ns1:ClientTrxId>${sender.clientTrxId}</ns1:ClientTrxId>
          <ns1:Language>eng</ns1:Language>
        </ns1:Transaction>
      </ns1:Header>${body === undefined ? '' : bodyElement}`,
  );
}

/** Its values need not be valid. `operation` is the pack's own, in a mixed bulk. */
export type SamplePack = Omit<Label, 'scheme'> & { scheme: string; operation?: Operation };

/** What a request's body holds. A missing ticket or version becomes a placeholder. */
export interface Content {
  packs?: readonly SamplePack[];
  ticket?: string | undefined;
  termsVersion?: number | undefined;
}

export function packsNeededBy(operation: Operation): 'none' | 'one' | 'some' | 'any' {
  if (isBulk(operation)) return 'some';
  if (operation.form === 'masterData') return 'any';
  return operation.action ? 'one' : 'none';
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const leaf = (name: string, text: string): string => `<ns1:${name}>${escapeXml(text)}</ns1:${name}>`;

function branch(name: string, lines: string[], attributes = ''): string[] {
  return [`<ns1:${name}${attributes}>`, ...indented(lines), `</ns1:${name}>`];
}

function productCode({ scheme, productCode }: SamplePack): string {
  return `<ns1:ProductCode ns1:scheme="${escapeXml(scheme)}">${escapeXml(productCode)}</ns1:ProductCode>`;
}

function product(operation: Operation, pack: SamplePack): string[] {
  const batch = branch('Batch', [leaf('Id', pack.batchId), leaf('ExpDate', pack.expiryDate)]);
  const nhrn = pack.nhrn ? [leaf('NHRN', pack.nhrn)] : [];
  return branch('Product', [productCode(pack), ...nhrn, ...(isManual(operation) ? [] : batch)]);
}

const serial = ({ serialNumber }: SamplePack): string => `<ns1:Pack ns1:sn="${escapeXml(serialNumber)}"/>`;

function mixedItem(pack: SamplePack, clientTrxId: string): string[] {
  const { operation = operationOf('G110') } = pack;
  const name = `Item${isManual(operation) ? 'Man' : ''}${isUndo(operation) ? 'Undo' : ''}`;
  const transaction = branch('Transaction', [leaf('ClientTrxId', clientTrxId), leaf('Language', 'eng')]);
  const lines = [...product(operation, pack), serial(pack), ...transaction];
  return branch('TrxItem', branch(name, lines, ` ns1:reqType="${operation.code}"`));
}

function bodyLines(operation: Operation, { clientTrxId }: Sender, content: Content): string[] | undefined {
  const { packs = [], ticket = 'YOUR-BULK-NMVSTRXID', termsVersion = 'TERMS-VERSION' } = content;
  const [first = NO_PACK] = packs;
  switch (operation.form) {
    case 'loadTerms':
      return undefined;
    case 'certificate':
      return [];
    case 'changePassword':
      return [leaf('Password', PASSWORD_PLACEHOLDER), leaf('NewPassword', NEW_PASSWORD_PLACEHOLDER)];
    case 'acceptTerms':
      return [leaf('Version', String(termsVersion))];
    case 'bulkResult':
    case 'mixedBulkResult':
      return [leaf('RefNMVSTrxId', ticket)];
    case 'masterData':
      return branch('ProductCodeList', [...new Set(packs.map(productCode))]);
    case 'mixedBulk': {
      const items = packs.length > 0 ? packs : [NO_PACK];
      return branch(
        'TrxList',
        items.flatMap((pack, index) => mixedItem(pack, `${clientTrxId}-${index + 1}`)),
      );
    }
    default: {
      const serials = [first, ...packs.slice(1)].map(serial);
      return [
        ...product(operation, first),
        ...(isSameBatchBulk(operation) ? branch('Packs', serials) : [serial(first)]),
      ];
    }
  }
}

export function samplePing(operation: Operation): string {
  return envelope(operation, '      <ns1:Input>hello</ns1:Input>');
}

/** A same-batch bulk names the product and the batch of its first pack. */
export function sampleRequest(operation: Operation, sender: Sender, content: Content = {}): string {
  if (operation.form === 'ping') return samplePing(operation);
  const body = bodyLines(operation, sender, content)?.map((line) => `        ${line}`);
  return request(operation, sender, body?.join('\n'));
}

/** What a person still has to fill in, other than the present password. */
export function placeholdersIn(sample: string): string[] {
  return [...new Set(sample.match(/(?<=[>"])(YOUR-(?!PASSWORD)[A-Z-]+|TERMS-VERSION|YYMMDD)(?=[<"])/g))];
}

export interface CurlTarget {
  url: string;
  caFile: string;
  certFile: string;
  keyFile: string;
}

/** The names under which the certificate page saves its files. */
export const PEM_FILES = { caFile: 'ca.pem', certFile: 'client.pem', keyFile: 'client-key.pem' } as const;
