import 'reflect-metadata';
import { createPrivateKey, KeyObject, randomBytes } from 'node:crypto';
import { isIPv4, isIPv6 } from 'node:net';
import * as x509 from '@peculiar/x509';
import { after, DAY, HOUR } from '../../../domain/time.ts';
import type { KeyStore } from '../../platform/crypto/key-store.ts';

export interface PemPair {
  certificatePem: string;
  keyPem: string;
}

/** RSA, because older Windows and Java clients in pharmacies support nothing else. */
const RSA = {
  name: 'RSASSA-PKCS1-v1_5',
  hash: 'SHA-256',
  modulusLength: 2048,
  publicExponent: new Uint8Array([1, 0, 1]),
};
const AUTHORITY_LIFETIME = 30 * 365 * DAY;
const CLOCK_SKEW = HOUR;
/** A fixed date, because the authority is created only once, and the clock may be ahead at that time. */
const AUTHORITY_START = new Date('2020-01-01');

const newKeys = (): Promise<CryptoKeyPair> => crypto.subtle.generateKey(RSA, true, ['sign', 'verify']);
const newSerialNumber = (): string => `01${randomBytes(15).toString('hex')}`;

function toPem(certificate: x509.X509Certificate, keys: CryptoKeyPair): PemPair {
  const keyPem = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString();
  return { certificatePem: `${certificate.toString('pem')}\n`, keyPem };
}

async function createAuthority(): Promise<PemPair> {
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    serialNumber: newSerialNumber(),
    // The name is unique, so that one trust store can hold the authorities of two installations.
    name: `CN=NMVS Supplier Portal sandbox CA ${randomBytes(4).toString('hex')}`,
    notBefore: AUTHORITY_START,
    notAfter: after(new Date(), AUTHORITY_LIFETIME),
    signingAlgorithm: RSA,
    keys,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign, true),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
    ],
  });
  return toPem(certificate, keys);
}

export function loadAuthority(keys: KeyStore): Promise<PemPair> {
  return keys.obtain('sandbox-authority', createAuthority);
}

async function issue(
  authority: PemPair,
  commonName: string,
  expiresAt: Date,
  purpose: x509.Extension[],
): Promise<PemPair> {
  const issuer = new x509.X509Certificate(authority.certificatePem);
  const issuerKey = createPrivateKey(authority.keyPem).export({ type: 'pkcs8', format: 'der' });
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.create({
    serialNumber: newSerialNumber(),
    subject: [{ CN: [commonName] }],
    issuer: issuer.subjectName,
    notBefore: after(new Date(), -CLOCK_SKEW),
    notAfter: expiresAt,
    signingAlgorithm: RSA,
    publicKey: keys.publicKey,
    signingKey: await crypto.subtle.importKey('pkcs8', new Uint8Array(issuerKey), RSA, false, ['sign']),
    extensions: [
      new x509.BasicConstraintsExtension(false, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature | x509.KeyUsageFlags.keyEncipherment, true),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
      await x509.AuthorityKeyIdentifierExtension.create(issuer.publicKey),
      ...purpose,
    ],
  });
  return toPem(certificate, keys);
}

export function issueClientCertificate(authority: PemPair, userId: string, expiresAt: Date): Promise<PemPair> {
  return issue(authority, userId, expiresAt, [new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.clientAuth])]);
}

/** An IPv4 address is also listed as a DNS name, because the curl of Windows reads only those before version 8.11. */
function namesOf(value: string): x509.JsonGeneralName[] {
  const types = isIPv4(value) ? (['ip', 'dns'] as const) : ([isIPv6(value) ? 'ip' : 'dns'] as const);
  return types.map((type) => ({ type, value }));
}

export function issueServerCertificate(authority: PemPair, hosts: string[], expiresAt: Date): Promise<PemPair> {
  return issue(authority, 'NMVS sandbox', expiresAt, [
    new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
    new x509.SubjectAlternativeNameExtension(hosts.flatMap(namesOf)),
  ]);
}
