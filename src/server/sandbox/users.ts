import { randomInt } from 'node:crypto';
import { and, desc, eq, gt, isNull, max, or, type SQL, sql } from 'drizzle-orm';
import type { SandboxUserView } from '../../contract/credentials.ts';
import { ApiError } from '../../contract/errors.ts';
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

export const newUserId = (): string => CLIENT_LOGIN_ID + randomText(randomInt, DIGITS, 8);

export function hasExpired({ expiresAt }: SandboxUser, now: Date): boolean {
  return expiresAt !== null && expiresAt <= now;
}

/** The account's users that have not expired. */
export function isUserOf(accountId: string, now: Date): SQL | undefined {
  const { expiresAt } = sandboxUsers;
  return and(eq(sandboxUsers.accountId, accountId), or(isNull(expiresAt), gt(expiresAt, now)));
}

export async function findFirstUser(db: Db, accountId: string): Promise<SandboxUser | undefined> {
  const [user] = await db
    .select()
    .from(sandboxUsers)
    .where(and(eq(sandboxUsers.accountId, accountId), eq(sandboxUsers.isFirst, true)));
  return user;
}

/** Finds a user of any account, even one that has expired. */
export async function findSandboxUserById(db: Db, userId: string): Promise<SandboxUser | undefined> {
  const [user] = await db.select().from(sandboxUsers).where(eq(sandboxUsers.userId, userId));
  return user;
}

export async function findOwnUser(db: Db, accountId: string, userId: string, now: Date): Promise<SandboxUser> {
  const user = await findSandboxUserById(db, userId);
  if (user?.accountId === accountId && !hasExpired(user, now)) return user;
  throw new ApiError(404, `You have no sandbox user ${userId}. It may have expired, or it may have been deleted.`);
}

/** Locks the account. Gives the user with this ID, or else the first user. */
export async function lockUser({ tx, now }: Transaction, accountId: string, userId?: string): Promise<SandboxUser> {
  await lockAccount(tx, accountId);
  const user = await (userId ? findOwnUser(tx, accountId, userId, now) : findFirstUser(tx, accountId));
  if (!user) throw new ApiError(409, MESSAGES.noSandboxAccount);
  return user;
}

type UserDetails = Omit<
  typeof sandboxUsers.$inferInsert,
  'passwordExpiresAt' | 'termsStartedAt' | 'acceptedTermsVersion' | 'createdAt'
>;

/** The caller holds the account's lock. Gives false if the user ID is taken. */
export async function insertUser({ tx, now, publish }: Transaction, details: UserDetails): Promise<boolean> {
  const terms = { termsVersion: 1, termsStartedAt: now, acceptedTermsVersion: 1 };
  const inserted = await tx
    .insert(sandboxUsers)
    .values({ ...details, ...terms, passwordExpiresAt: passwordExpiry('initial', now), createdAt: now })
    .onConflictDoNothing({ target: sandboxUsers.userId })
    .returning();
  publish(details.accountId, 'profile');
  return inserted.length > 0;
}

export async function addFirstUser(
  transaction: Transaction,
  accountId: string,
  { password, tan }: { password: Secret; tan: Secret },
): Promise<string> {
  await lockAccount(transaction.tx, accountId);
  const details = { accountId, name: 'First user', isFirst: true, passwordHash: password.hash, tanHash: tan.hash };
  for (;;) {
    const userId = newUserId();
    if (await insertUser(transaction, { ...details, userId })) return userId;
  }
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
    passwordFromCall: null,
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

/** The users that match, with the first user before the newest. */
export async function describeUsers(db: Db, matches: SQL | undefined): Promise<SandboxUserView[]> {
  const { userId, expiresAt, replaced, awaitsFirstUse } = clientCertificates;
  const rows = await db
    .select({ user: sandboxUsers, certificateExpiresAt: max(expiresAt) })
    .from(sandboxUsers)
    .leftJoin(clientCertificates, and(eq(userId, sandboxUsers.userId), sql`not (${replaced} or ${awaitsFirstUse})`))
    .where(matches)
    .groupBy(sandboxUsers.userId)
    .orderBy(desc(sandboxUsers.isFirst), desc(sandboxUsers.createdAt), sandboxUsers.userId);
  return rows.map(({ user, certificateExpiresAt }) => ({
    userId: user.userId,
    name: user.name,
    isFirst: user.isFirst,
    expiresAt: user.expiresAt,
    clientLoginId: CLIENT_LOGIN_ID,
    role: user.role,
    locked: isLocked(user),
    passwordExpiresAt: user.passwordExpiresAt,
    tanUnused: user.tanHash !== null,
    certificateExpiresAt,
    createdAt: user.createdAt,
  }));
}
