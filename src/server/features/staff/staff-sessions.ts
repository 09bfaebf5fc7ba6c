import { and, desc, eq, ne, not, type SQL } from 'drizzle-orm';
import type { SignIn } from '../../../contract/sign-ins.ts';
import type { StaffSession } from '../../../contract/staff.ts';
import { newToken, sha256 } from '../../platform/crypto/secrets.ts';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { isUnexpired, shouldUpdateLastUsed } from '../accounts/session-expiry.ts';
import type { SecondFactor } from '../second-factor/check-code.ts';
import { needsSecondFactor } from './check-factors.ts';
import { type Member, staff, staffSessions } from './tables.ts';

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

function isOpen({ clock, config }: Platform): SQL | undefined {
  const isStrongEnough = needsSecondFactor(config) ? eq(staffSessions.hasSecondFactor, true) : undefined;
  return and(isUnexpired(staffSessions, clock()), isStrongEnough);
}

/** With `peek`, the look-up does not count as activity, so it does not extend the sign-in. */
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
  if (use === 'call' && shouldUpdateLastUsed(row.lastUsedAt, now))
    await db.update(staffSessions).set({ lastUsedAt: now }).where(isThis);
  const { id: staffId, email, name, title, role, countries, editsRequirementsOf } = row.member;
  return { staffId, email, name, title, role, countries, editsRequirementsOf, tokenHash };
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

export async function endStaffSignIns(tx: Db, staffId: string, keptTokenHash?: string): Promise<void> {
  const isNotKept = keptTokenHash ? ne(staffSessions.tokenHash, keptTokenHash) : undefined;
  await tx.delete(staffSessions).where(and(eq(staffSessions.staffId, staffId), isNotKept));
}

export async function sweepStaffSessions({ db, clock }: Platform): Promise<void> {
  await db.delete(staffSessions).where(not(isUnexpired(staffSessions, clock())));
}
