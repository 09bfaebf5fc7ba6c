import { X509Certificate } from 'node:crypto';
import { createSecureContext } from 'node:tls';
import { expect, test } from 'vitest';
import type { KeyStore } from '../../platform/crypto/key-store.ts';
import { issueClientCertificate, loadAuthority } from './authority.ts';
import { toPkcs12 } from './pkcs12.ts';

/** Object identifiers in DER. */
const OID = {
  tripleDes: '060a2a864886f70d010c0103',
  sha1: '06052b0e03021a',
  rc2: '060a2a864886f70d010c0106',
  pbes2: '06092a864886f70d01050d',
  sha256: '0609608648016503040201',
};

test('holds key, certificate, issuer and alias, under algorithms that old and new systems read', async () => {
  const authority = await loadAuthority({ obtain: (_name, create) => create() } as KeyStore);
  const client = await issueClientCertificate(authority, 'SWS12345678', new Date('2040-01-01'));
  const pfx = toPkcs12(client, authority.certificatePem, 'SWS12345678', 'Right-passphrase1');

  const used = Object.entries(OID).filter(([, der]) => pfx.includes(der, 0, 'hex'));
  expect(used.map(([name]) => name)).toEqual(['tripleDes', 'sha1']);
  for (const { certificatePem } of [client, authority])
    expect(pfx.includes(new X509Certificate(certificatePem).raw)).toBe(true);
  expect(pfx.includes(Buffer.from('SWS12345678', 'utf16le').swap16())).toBe(true);
  expect(() => createSecureContext({ pfx, passphrase: 'Right-passphrase1' })).not.toThrow();
  expect(() => createSecureContext({ pfx, passphrase: 'Wrong-passphrase1' })).toThrow('mac verify failure');
});
