import { X509Certificate } from 'node:crypto';
import { and, desc, eq, inArray, isNotNull, ne, type SQL, sql } from 'drizzle-orm';
import type { CertificateBundle } from '../../../contract/credentials.ts';
import { CERTIFICATE_LIFETIME } from '../../../domain/admission.ts';
import { after } from '../../../domain/time.ts';
import { generatePassword } from '../../platform/crypto/secrets.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { clientCertificates } from '../tables.ts';
import { issueClientCertificate, loadAuthority } from './authority.ts';
import { trustAnchor } from './server-certificate.ts';

export type ClientCertificate = typeof clientCertificates.$inferSelect;

/** How many of a user's certificates are kept, besides the present one. The sandbox forgets older ones. */
const KEPT = { successors: 10, replaced: 20 };

export interface PreparedCertificate {
  /** Holds the private key, which is handed over and not kept. */
  bundle: CertificateBundle;
  row: { fingerprint: string; userId: string; expiresAt: Date; fromCall?: number };
}

/** Does all that is slow or may fail, so that nothing is stored or used up for a certificate that nobody gets. */
export async function prepareCertificate(
  { keys, config, clock }: Platform,
  userId: string,
  lifetime: number = CERTIFICATE_LIFETIME,
): Promise<PreparedCertificate> {
  const authority = await loadAuthority(keys);
  const expiresAt = after(clock(), lifetime);
  const client = await issueClientCertificate(authority, userId, expiresAt);
  const caPem = trustAnchor(config, authority);
  const passphrase = generatePassword();
  const { toPkcs12 } = await import('./pkcs12.ts');
  const p12 = toPkcs12(client, authority.certificatePem, userId, passphrase);
  return {
    bundle: { ...client, p12: p12.toString('base64'), passphrase, caPem },
    row: { fingerprint: new X509Certificate(client.certificatePem).fingerprint256, userId, expiresAt },
  };
}

async function keepNewest({ tx }: Transaction, which: SQL | undefined, count: number): Promise<void> {
  const { fingerprint, realExpiresAt, expiresAt } = clientCertificates;
  const older = tx
    .select({ fingerprint })
    .from(clientCertificates)
    .where(which)
    .orderBy(desc(sql`coalesce(${realExpiresAt}, ${expiresAt})`))
    .offset(count);
  await tx.delete(clientCertificates).where(inArray(fingerprint, older));
}

async function insertCertificate(
  { tx, audit, publish }: Transaction,
  accountId: string,
  row: typeof clientCertificates.$inferInsert,
): Promise<void> {
  await tx.insert(clientCertificates).values(row);
  audit(row.userId, 'client-certificate.issued', accountId, { fingerprint: row.fingerprint });
  publish(accountId, 'profile');
}

/** Makes this certificate the user's only valid one. The caller holds the account's lock. */
export async function replaceOthers(
  transaction: Transaction,
  accountId: string,
  { userId, fingerprint }: Pick<ClientCertificate, 'userId' | 'fingerprint'>,
): Promise<void> {
  const isOfUser = eq(clientCertificates.userId, userId);
  await transaction.tx
    .update(clientCertificates)
    .set({ replaced: ne(clientCertificates.fingerprint, fingerprint), awaitsFirstUse: false })
    .where(isOfUser);
  await keepNewest(transaction, and(isOfUser, eq(clientCertificates.replaced, true)), KEPT.replaced);
  transaction.publish(accountId, 'profile');
}

/** Replaces the user's earlier certificates. The caller holds the account's lock. */
export async function storeCertificate(
  transaction: Transaction,
  accountId: string,
  { row }: PreparedCertificate,
): Promise<void> {
  await insertCertificate(transaction, accountId, row);
  await replaceOthers(transaction, accountId, row);
}

/**
 * Adds a certificate beside the present one, and ends a condition that moved its expiry. The caller holds the account's lock.
 * Earlier successors stay valid, because nobody knows which reply the software has kept.
 */
export async function storeSuccessor(
  transaction: Transaction,
  accountId: string,
  { row }: PreparedCertificate,
): Promise<void> {
  const { userId, realExpiresAt, awaitsFirstUse } = clientCertificates;
  await transaction.tx
    .update(clientCertificates)
    .set({ expiresAt: sql`${realExpiresAt}`, realExpiresAt: null })
    .where(and(eq(userId, row.userId), isNotNull(realExpiresAt)));
  await keepNewest(transaction, and(eq(userId, row.userId), eq(awaitsFirstUse, true)), KEPT.successors - 1);
  await insertCertificate(transaction, accountId, { ...row, awaitsFirstUse: true });
}
