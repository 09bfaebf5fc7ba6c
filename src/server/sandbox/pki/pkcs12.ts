import forge from 'node-forge';
import type { PemPair } from './authority.ts';

/**
 * Key, certificate and issuer. Java takes `alias` as the key's name, and needs the passphrase in ASCII.
 * Triple DES with a SHA-1 MAC is the only choice that Java 8, Mono, macOS and Windows Server 2016 share with OpenSSL 3.
 * The passphrase is long and random, so more iterations would add nothing.
 */
export function toPkcs12(client: PemPair, issuerPem: string, alias: string, passphrase: string): Buffer {
  const container = forge.pkcs12.toPkcs12Asn1(
    forge.pki.privateKeyFromPem(client.keyPem),
    [client.certificatePem, issuerPem].map((pem) => forge.pki.certificateFromPem(pem)),
    passphrase,
    { algorithm: '3des', count: 2048, friendlyName: alias },
  );
  return Buffer.from(forge.asn1.toDer(container).getBytes(), 'binary');
}
