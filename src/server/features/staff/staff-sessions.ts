import { and, desc, eq, ne, not, type SQL } from 'drizzle-orm';
import type { SignIn } from '../../../contract/sign-ins.ts';
import type { StaffCredentials, StaffSession } from '../../../contract/staff.ts';
import { newToken, sha256 } from '../../platform/crypto/secrets.ts';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { isAlive, isWorthTouching } from '../accounts/session-life.ts';
import {
  checkCode,
  checkPassword,
  credentialsDigest,
  lockIfUnchanged,
  needsSecondFactor,
  type SecondFactor,
} from './check-factors.ts';
import { newRecoveryCodes } from './codes.ts';
import { mailSecurityNotice } from './security-notice.ts';
import { type Member, staff, staffSessions } from './tables.ts';

/** Someone who has lost the app needs one to replace it, and one to spare. */
const FEWEST_RECOVERY_CODES = 2;

export async function openSession(
  { tx, now, audit }: Transaction,
  { id, email }: Member,
  secondFactor: SecondFactor | undefined,
  ip: string,
): Promise<StaffSession> {
  const { token, tokenHash } = newToken();
  const hasSecondFactor = secondFactor !== undefined;
  await tx.insert(staffSessions).values({ tokenHash, staffId: id, hasSecondFactor, signedInAt: now, lastUsedAt: now });
  await tx.update(staff).set({ lastSignIn: now }).where(eq(staff.id, id));
  audit(email, 'staff.signed-in', email, { secondFactor, ip });
  return { token, email };
}

export async function signInStaff(platform: Platform, given: StaffCredentials, ip: string): Promise<StaffSession> {
  const checked = await checkPassword(platform, given, ip);
  const secondFactor = await checkCode(platform, checked, given.code, ip);
  return platform.transact(async (transaction) => {
    const { tx, audit } = transaction;
    const member = await lockIfUnchanged(tx, checked.id, credentialsDigest(checked));
    const session = await openSession(transaction, member, secondFactor, ip);
    if (secondFactor !== 'recovery code') return session;
    mailSecurityNotice(transaction, member, 'You signed in with a recovery code');
    if (member.recoveryCodeHashes.length >= FEWEST_RECOVERY_CODES) return session;
    const { recoveryCodes, recoveryCodeHashes } = newRecoveryCodes();
    await tx.update(staff).set({ recoveryCodeHashes }).where(eq(staff.id, member.id));
    audit(member.email, 'staff.recovery-codes-renewed', member.email, { ip });
    return { ...session, recoveryCodes };
  });
}

function isOpen({ clock, config }: Platform): SQL | undefined {
  const isStrongEnough = needsSecondFactor(config) ? eq(staffSessions.hasSecondFactor, true) : undefined;
  return and(isAlive(staffSessions, clock()), isStrongEnough);
}

/** `peek` looks without counting as activity. */
export async function findSignedInStaff(
  platform: Platform,
  token: string,
  use: 'call' | 'peek',
): Promise<StaffCaller | undefined> {
  const { db, clock } = platform;
  const now = clock();
  const tokenHash = sha256(token);
  const isThis = eq(staffSessions.tokenHash, tokenHash);
  const [row] = await db
    .select({ member: staff, lastUsedAt: staffSessions.lastUsedAt })
    .from(staffSessions)
    .innerJoin(staff, eq(staff.id, staffSessions.staffId))
    .where(and(isThis, isOpen(platform), eq(staff.disabled, false)));
  if (!row) return undefined;
  if (use === 'call' && isWorthTouching(row.lastUsedAt, now))
    await db.update(staffSessions).set({ lastUsedAt: now }).where(isThis);
  const { id: staffId, email, name, title, role, countries } = row.member;
  return { staffId, email, name, title, role, countries, tokenHash };
}

export async function signOutStaff({ transact }: Platform, { tokenHash, email }: StaffCaller): Promise<void> {
  await transact(async ({ tx, audit }) => {
    await tx.delete(staffSessions).where(eq(staffSessions.tokenHash, tokenHash));
    audit(email, 'staff.signed-out', email);
  });
}

export async function listStaffSignIns(platform: Platform, { staffId, tokenHash }: StaffCaller): Promise<SignIn[]> {
  const rows = await platform.db
    .select()
    .from(staffSessions)
    .where(and(eq(staffSessions.staffId, staffId), isOpen(platform)))
    .orderBy(desc(staffSessions.signedInAt));
  return rows.map((row) => ({ ...row, current: row.tokenHash === tokenHash }));
}

export async function endStaffSignIns(tx: Db, staffId: string, sparedTokenHash?: string): Promise<void> {
  const isNotSpared = sparedTokenHash ? ne(staffSessions.tokenHash, sparedTokenHash) : undefined;
  await tx.delete(staffSessions).where(and(eq(staffSessions.staffId, staffId), isNotSpared));
}

export async function sweepStaffSessions({ db, clock }: Platform): Promise<void> {
  await db.delete(staffSessions).where(not(isAlive(staffSessions, clock())));
}
