import { X509Certificate } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type { CertificateBundle } from '../../../contract/credentials.ts';
import { CERTIFICATE_LIFETIME } from '../../../domain/admission.ts';
import { after } from '../../../domain/time.ts';
import { generatePassword } from '../../platform/crypto/secrets.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { clientCertificates } from '../tables.ts';
import { issueClientCertificate, loadAuthority } from './authority.ts';
import { trustAnchor } from './server-certificate.ts';

export interface PreparedCertificate {
  /** Holds the private key, which is handed over and not kept. */
  bundle: CertificateBundle;
  row: { fingerprint: string; userId: string; expiresAt: Date };
}

/** Does all that is slow or may fail, so that nothing is stored or used up for a certificate that nobody gets. */
export async function prepareCertificate(
  { keys, config, clock }: Platform,
  userId: string,
): Promise<PreparedCertificate> {
  const authority = await loadAuthority(keys);
  const expiresAt = after(clock(), CERTIFICATE_LIFETIME);
  const client = await issueClientCertificate(authority, userId, expiresAt);
  const caPem = trustAnchor(config, authority);
  const passphrase = generatePassword();
  const { toPkcs12 } = await import('./pkcs12.ts');
  const p12 = await toPkcs12(client, authority.certificatePem, userId, passphrase);
  return {
    bundle: { ...client, p12: p12.toString('base64'), passphrase, caPem },
    row: { fingerprint: new X509Certificate(client.certificatePem).fingerprint256, userId, expiresAt },
  };
}

/** Replaces the user's earlier certificates. The caller holds the account's lock. */
export async function storeCertificate(
  { tx, audit, publish }: Transaction,
  accountId: string,
  { row }: PreparedCertificate,
): Promise<void> {
  await tx.update(clientCertificates).set({ replaced: true }).where(eq(clientCertificates.userId, row.userId));
  await tx.insert(clientCertificates).values(row);
  audit(row.userId, 'client-certificate.issued', accountId, { fingerprint: row.fingerprint });
  publish(accountId, 'profile');
}
