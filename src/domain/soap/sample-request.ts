import type { Label } from '../label.ts';
import { CLIENT_LOGIN_ID, isManual, namespaces, type Operation, rootElement, SOAP_NAMESPACE } from '../operations.ts';
import { escapeXml } from './xml.ts';

export const PASSWORD_PLACEHOLDER = 'YOUR-PASSWORD';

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

const BODIES: Partial<Record<Operation['form'], string[]>> = {
  changePassword: [
    `<ns1:Password>${PASSWORD_PLACEHOLDER}</ns1:Password>`,
    '<ns1:NewPassword>YOUR-NEW-PASSWORD</ns1:NewPassword>',
  ],
  acceptTerms: ['<ns1:Version>TERMS-VERSION</ns1:Version>'],
  certificate: [],
};

export function samplePing(operation: Operation): string {
  return envelope(operation, '      <ns1:Input>hello</ns1:Input>');
}

/** For an operation that names no product and no bulk. */
export function sampleRequest(operation: Operation, sender: Sender): string {
  if (operation.form === 'ping') return samplePing(operation);
  return request(operation, sender, BODIES[operation.form]?.map((line) => `        ${line}`).join('\n'));
}

export function samplePackRequest(operation: Operation, pack: Label, sender: Sender): string {
  const nhrn = pack.nhrn ? `\n          <ns1:NHRN>${escapeXml(pack.nhrn)}</ns1:NHRN>` : '';
  const batch = `
          <ns1:Batch>
            <ns1:Id>${escapeXml(pack.batchId)}</ns1:Id>
            <ns1:ExpDate>${pack.expiryDate}</ns1:ExpDate>
          </ns1:Batch>`;
  return request(
    operation,
    sender,
    `        <ns1:Product>
          <ns1:ProductCode ns1:scheme="${pack.scheme}">${pack.productCode}</ns1:ProductCode>${nhrn}${isManual(operation) ? '' : batch}
        </ns1:Product>
        <ns1:Pack ns1:sn="${escapeXml(pack.serialNumber)}"/>`,
  );
}

export interface CurlTarget {
  url: string;
  caFile: string;
  certFile: string;
  keyFile: string;
}

/** The names under which the certificate page saves its files. */
export const PEM_FILES = { caFile: 'ca.pem', certFile: 'client.pem', keyFile: 'client-key.pem' } as const;
