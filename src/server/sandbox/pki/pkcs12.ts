import { createHash, createPrivateKey, X509Certificate } from 'node:crypto';
import { BmpString, OctetString } from 'asn1js';
import * as pkijs from 'pkijs';
import type { PemPair } from './authority.ts';

const OID = {
  shroudedKeyBag: '1.2.840.113549.1.12.10.1.2',
  certificateBag: '1.2.840.113549.1.12.10.1.3',
  friendlyName: '1.2.840.113549.1.9.20',
  localKeyId: '1.2.840.113549.1.9.21',
};
const ITERATIONS = 10_000;

const certificateDer = (pem: string): Uint8Array<ArrayBuffer> => new Uint8Array(new X509Certificate(pem).raw);

function certificateBag(pem: string, bagAttributes?: pkijs.Attribute[]): pkijs.SafeBag {
  const bagValue = new pkijs.CertBag({ parsedValue: pkijs.Certificate.fromBER(certificateDer(pem)) });
  return new pkijs.SafeBag({ bagId: OID.certificateBag, bagValue, ...(bagAttributes && { bagAttributes }) });
}

/** Key, certificate and issuer under AES-256. Java needs the passphrase in ASCII, and takes `alias` as the key's name. */
export async function toPkcs12(client: PemPair, issuerPem: string, alias: string, passphrase: string): Promise<Buffer> {
  const password = new TextEncoder().encode(passphrase).buffer;
  const keyId = createHash('sha1').update(certificateDer(client.certificatePem)).digest();
  const attributes = [
    new pkijs.Attribute({ type: OID.friendlyName, values: [new BmpString({ value: alias })] }),
    new pkijs.Attribute({ type: OID.localKeyId, values: [new OctetString({ valueHex: new Uint8Array(keyId) })] }),
  ];
  const keyDer = new Uint8Array(createPrivateKey(client.keyPem).export({ type: 'pkcs8', format: 'der' }));
  const keyBag = new pkijs.PKCS8ShroudedKeyBag({ parsedValue: pkijs.PrivateKeyInfo.fromBER(keyDer) });
  await keyBag.makeInternalValues({
    password,
    // The library makes the IV itself, though its types ask for one.
    contentEncryptionAlgorithm: { name: 'AES-CBC', length: 256 } as pkijs.ContentEncryptionAlgorithm,
    hmacHashAlgorithm: 'SHA-256',
    iterationCount: ITERATIONS,
  });
  const groups = [
    [new pkijs.SafeBag({ bagId: OID.shroudedKeyBag, bagValue: keyBag, bagAttributes: attributes })],
    [certificateBag(client.certificatePem, attributes), certificateBag(issuerPem)],
  ];
  const authenticatedSafe = new pkijs.AuthenticatedSafe({
    parsedValue: {
      safeContents: groups.map((safeBags) => ({ privacyMode: 0, value: new pkijs.SafeContents({ safeBags }) })),
    },
  });
  await authenticatedSafe.makeInternalValues({ safeContents: groups.map(() => ({})) });
  const container = new pkijs.PFX({ parsedValue: { integrityMode: 0, authenticatedSafe } });
  await container.makeInternalValues({
    password,
    iterations: ITERATIONS,
    pbkdf2HashAlgorithm: 'SHA-256',
    hmacHashAlgorithm: 'SHA-256',
  });
  return Buffer.from(container.toSchema().toBER());
}
