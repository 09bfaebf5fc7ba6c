import { randomInt } from 'node:crypto';
import { and, asc, eq } from 'drizzle-orm';
import type { SandboxUserView } from '../../contract/credentials.ts';
import { ApiError, found } from '../../contract/errors.ts';
import { MESSAGES } from '../../contract/messages.ts';
import { isLocked, passwordExpiry, REMEMBERED_PASSWORDS } from '../../domain/admission.ts';
import { CLIENT_LOGIN_ID } from '../../domain/operations.ts';
import { DIGITS, randomText } from '../../domain/random.ts';
import { generatePassword, hashPassword } from '../platform/crypto/secrets.ts';
import type { Db } from '../platform/database/database.ts';
import type { Transaction } from '../platform/transact.ts';
import { lockAccount } from './account.ts';
import { clientCertificates, sandboxUsers } from './tables.ts';

export type SandboxUser = typeof sandboxUsers.$inferSelect;

/** Hashed before the transaction begins, because hashing is slow. */
export interface Secret {
  plain: string;
  hash: string;
}

const toSecret = async (plain: string): Promise<Secret> => ({ plain, hash: await hashPassword(plain) });
export const newInitialPassword = (): Promise<Secret> => toSecret(generatePassword());
export const newTan = (): Promise<Secret> => toSecret(randomText(randomInt, DIGITS, 10));

export async function findSandboxUser(db: Db, accountId: string): Promise<SandboxUser | undefined> {
  const [user] = await db
    .select()
    .from(sandboxUsers)
    .where(eq(sandboxUsers.accountId, accountId))
    .orderBy(asc(sandboxUsers.createdAt));
  return user;
}

export async function findSandboxUserById(db: Db, userId: string): Promise<SandboxUser | undefined> {
  const [user] = await db.select().from(sandboxUsers).where(eq(sandboxUsers.userId, userId));
  return user;
}

/** Locks the account. */
export async function requireSandboxUser(tx: Db, accountId: string): Promise<SandboxUser> {
  await lockAccount(tx, accountId);
  const user = await findSandboxUser(tx, accountId);
  if (!user) throw new ApiError(409, MESSAGES.noSandboxAccount);
  return user;
}

export async function addSandboxUser(
  transaction: Transaction,
  accountId: string,
  secrets: { password: Secret; tan: Secret },
): Promise<string> {
  const { tx, now, publish } = transaction;
  const account = found(await lockAccount(tx, accountId), 'Account');
  const [user] = await tx
    .insert(sandboxUsers)
    .values({
      userId: CLIENT_LOGIN_ID + randomText(randomInt, DIGITS, 8),
      accountId,
      passwordHash: secrets.password.hash,
      passwordExpiresAt: passwordExpiry('initial', now),
      tanHash: secrets.tan.hash,
      acceptedTermsVersion: account.termsVersion,
      createdAt: now,
    })
    .onConflictDoNothing()
    .returning();
  publish(accountId, 'profile');
  return user?.userId ?? addSandboxUser(transaction, accountId, secrets);
}

export function withPassword(
  user: SandboxUser,
  passwordHash: string,
  kind: 'initial' | 'changed',
  now: Date,
): Partial<SandboxUser> {
  return {
    passwordHash,
    earlierPasswordHashes: [user.passwordHash, ...user.earlierPasswordHashes].slice(0, REMEMBERED_PASSWORDS),
    passwordExpiresAt: passwordExpiry(kind, now),
    realPasswordExpiresAt: null,
    wrongPasswords: 0,
  };
}

/** The caller holds the account's lock. */
export async function updateSandboxUser(
  { tx, publish }: Transaction,
  user: SandboxUser,
  changes: Partial<SandboxUser>,
): Promise<void> {
  await tx.update(sandboxUsers).set(changes).where(eq(sandboxUsers.userId, user.userId));
  publish(user.accountId, 'profile');
}

export async function describeSandboxUser(db: Db, accountId: string): Promise<SandboxUserView | null> {
  const user = await findSandboxUser(db, accountId);
  if (!user) return null;
  const isCurrent = and(eq(clientCertificates.userId, user.userId), eq(clientCertificates.replaced, false));
  const [certificate] = await db.select().from(clientCertificates).where(isCurrent);
  return {
    userId: user.userId,
    clientLoginId: CLIENT_LOGIN_ID,
    role: user.role,
    locked: isLocked(user),
    passwordExpiresAt: user.passwordExpiresAt,
    tanUnused: user.tanHash !== null,
    certificateExpiresAt: certificate?.expiresAt ?? null,
    createdAt: user.createdAt,
  };
}
