import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { and, desc, eq, inArray, sql } from 'drizzle-orm';
import { calculateJwkThumbprint, type JWK, SignJWT } from 'jose';
import type { Certificate, CertificateClaims } from '../../../contract/certificates.ts';
import { ApiError, found } from '../../../contract/errors.ts';
import type { KeyStore } from '../../platform/crypto/key-store.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Transaction } from '../../platform/transact.ts';
import { certificates } from './tables.ts';

const ALGORITHM = 'EdDSA';

/** The last key signs new certificates. Earlier keys are kept, so that older certificates can still be verified. */
export function loadSigningKeys(keys: KeyStore): Promise<JWK[]> {
  return keys.obtain('certificate-signing', async () => {
    const key = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' }) as JWK;
    return [{ ...key, kid: await calculateJwkThumbprint(key), alg: ALGORITHM, use: 'sig' }];
  });
}

export async function loadPublicKeys(keys: KeyStore): Promise<Record<string, string>[]> {
  return (await loadSigningKeys(keys)).map(({ d: _private, ...key }) => key as Record<string, string>);
}

export async function issueCertificate(
  { tx, now }: Transaction,
  signingKeys: JWK[],
  issuer: string,
  supplierId: string,
  claims: CertificateClaims,
): Promise<string> {
  const id = randomUUID();
  const key = signingKeys.at(-1) as JWK;
  const jws = await new SignJWT(claims)
    .setProtectedHeader({ alg: ALGORITHM, kid: key.kid })
    .setIssuer(issuer)
    .setJti(id)
    .setIssuedAt(now)
    .sign(key);
  await tx.insert(certificates).values({ id, supplierId, claims, jws, issuedAt: now });
  return id;
}

export async function revokeCertificate({ tx, now }: Transaction, id: string): Promise<void> {
  await tx.update(certificates).set({ revokedAt: now }).where(eq(certificates.id, id));
}

/**
 * Detaches the certificates from a deleted supplier, and returns their ids. They stay valid.
 * They are removed from the public list, because nobody could withdraw the consent later.
 */
export async function detachCertificates(tx: Db, supplierId: string): Promise<string[]> {
  const detached = await tx
    .update(certificates)
    .set({ supplierId: null, listed: false })
    .where(eq(certificates.supplierId, supplierId))
    .returning({ id: certificates.id });
  return detached.map(({ id }) => id);
}

/**
 * Revokes a certificate of a deleted supplier.
 * Other certificates are revoked through their baseline, which notifies the supplier.
 */
export async function revokeOrphanedCertificate(
  transaction: Transaction,
  actor: string,
  id: string,
  message: string,
): Promise<void> {
  const [row] = await transaction.tx.select().from(certificates).where(eq(certificates.id, id)).for('update');
  const { supplierId, revokedAt } = found(row, 'Certificate');
  if (revokedAt) throw new ApiError(409, 'This certificate is already revoked.');
  if (supplierId)
    throw new ApiError(
      409,
      'The supplier of this certificate still has an account. Revoke the certificate in the console, under Baselines.',
    );
  await revokeCertificate(transaction, id);
  transaction.audit(actor, 'certificate.revoked', id, { message });
}

export function toCertificate({ id, claims, jws, issuedAt, revokedAt }: typeof certificates.$inferSelect): Certificate {
  return { ...claims, id, jws, issuedAt, revokedAt, status: revokedAt ? 'REVOKED' : 'VALID' };
}

export async function findCertificate(db: Db, id: string): Promise<Certificate> {
  return toCertificate(found((await db.select().from(certificates).where(eq(certificates.id, id)))[0], 'Certificate'));
}

/** Finds the certificates that were issued for these evidence files. */
export async function findCertificatesOfEvidence(
  db: Db,
  supplierId: string,
  digests: string[],
): Promise<{ id: string; evidenceSha256: string; listed: boolean }[]> {
  if (digests.length === 0) return [];
  const evidenceSha256 = sql<string>`${certificates.claims} ->> 'evidenceSha256'`;
  return db
    .select({ id: certificates.id, evidenceSha256, listed: certificates.listed })
    .from(certificates)
    .where(and(eq(certificates.supplierId, supplierId), inArray(evidenceSha256, digests)));
}

/** Newest first. */
export async function findCertificatesOfProduct(db: Db, supplierId: string, name: string): Promise<Certificate[]> {
  const rows = await db
    .select()
    .from(certificates)
    .where(and(eq(certificates.supplierId, supplierId), eq(sql`${certificates.claims} ->> 'productName'`, name)))
    .orderBy(desc(certificates.issuedAt));
  return rows.map(toCertificate);
}

export async function isListed(db: Db, id: string): Promise<boolean> {
  return (await db.$count(certificates, and(eq(certificates.id, id), eq(certificates.listed, true)))) > 0;
}
