// These end the conditions on a user's password, terms and certificate. The caller holds the account's lock.
import { and, eq, isNotNull, sql } from 'drizzle-orm';
import type { Transaction } from '../platform/transact.ts';
import { clientCertificates } from './tables.ts';
import { type SandboxUser, updateSandboxUser } from './users.ts';

export function restorePassword(transaction: Transaction, user: SandboxUser): Promise<void> {
  return updateSandboxUser(transaction, user, {
    passwordExpiresAt: user.realPasswordExpiresAt ?? user.passwordExpiresAt,
    realPasswordExpiresAt: null,
  });
}

export function withdrawTerms(transaction: Transaction, user: SandboxUser): Promise<void> {
  return updateSandboxUser(transaction, user, { termsVersion: user.acceptedTermsVersion });
}

export async function restoreCertificate({ tx }: Transaction, user: SandboxUser): Promise<void> {
  await tx
    .update(clientCertificates)
    .set({ expiresAt: sql`real_expires_at`, realExpiresAt: null })
    .where(and(eq(clientCertificates.userId, user.userId), isNotNull(clientCertificates.realExpiresAt)));
}
