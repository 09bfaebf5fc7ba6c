import forge from 'node-forge';
import { factIn } from './portal-client.ts';

export const withoutCertificate = (soap) => soap.with({ cert: undefined, key: undefined });

/** Has the portal mail a new TAN for the supplier's first user, and reads it. */
export async function newTanOf(portal, supplier) {
  const before = (await portal.mails(supplier.email, /TAN/)).length;
  await supplier.post('/user/sandbox/new-tan', { currentPassword: supplier.password });
  return factIn(await portal.mail(supplier.email, /TAN/, before + 1), 'TAN');
}

/** A client like `soap`, with the certificate of an answer to G615. */
export function certificateIn({ xml }, soap) {
  const [, passphrase, p12] = xml.match(/ns1:passphrase="([^"]+)"[^>]*>([^<]+)/);
  const file = forge.pkcs12.pkcs12FromAsn1(forge.asn1.fromDer(atob(p12)), passphrase);
  const bags = file.safeContents.flatMap(({ safeBags }) => safeBags);
  return soap.with({
    cert: forge.pki.certificateToPem(bags.find(({ cert }) => cert).cert),
    key: forge.pki.privateKeyToPem(bags.find(({ key }) => key).key),
  });
}
