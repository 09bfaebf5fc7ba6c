import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import { calculateJwkThumbprint, type JWK, SignJWT } from 'jose';
import type { Certificate, CertificateClaims } from '../../../contract/certificates.ts';
import { found } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import type { KeyStore } from '../../platform/keys.ts';
import type { Transaction } from '../../platform/transact.ts';
import { certificates } from './tables.ts';

const ALGORITHM = 'EdDSA';

/** The last one signs. Any before it stay, so that what they signed still verifies. */
export function loadSigningKeys(keys: KeyStore): Promise<JWK[]> {
  return keys.obtain('certificate-signing', async () => {
    const key = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' }) as JWK;
    return [{ ...key, kid: await calculateJwkThumbprint(key), alg: ALGORITHM, use: 'sig' }];
  });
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

export function toCertificate({ id, claims, jws, issuedAt, revokedAt }: typeof certificates.$inferSelect): Certificate {
  return { ...claims, id, jws, issuedAt, revokedAt, status: revokedAt ? 'REVOKED' : 'VALID' };
}

export async function findCertificate(db: Db, id: string): Promise<Certificate> {
  return toCertificate(found((await db.select().from(certificates).where(eq(certificates.id, id)))[0], 'Certificate'));
}

export async function isListed(db: Db, id: string): Promise<boolean> {
  return (await db.$count(certificates, and(eq(certificates.id, id), eq(certificates.listed, true)))) > 0;
}
