import { and, eq, not } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { newToken, sha256, verifyPassword } from '../../platform/secrets.ts';
import { wrongCredentials } from '../accounts/account.ts';
import { isAlive, isWorthTouching } from '../accounts/session-life.ts';
import { staff, staffSessions } from './tables.ts';

export async function signInStaff(
  { db, throttle, transact }: Platform,
  given: { email: string; password: string },
  ip: string,
): Promise<{ token: string; email: string }> {
  const [member] = await db.select().from(staff).where(eq(staff.email, given.email));
  const isRight = await throttle.guess(`staff ${given.email}`, ip, () =>
    verifyPassword(member?.passwordHash, given.password),
  );
  if (!member || !isRight) throw wrongCredentials();
  if (member.disabled) throw new ApiError(403, 'This account is disabled. Please ask an administrator.');
  const { token, tokenHash } = newToken();
  await transact(async ({ tx, now, audit }) => {
    await tx.insert(staffSessions).values({ tokenHash, staffId: member.id, signedInAt: now, lastUsedAt: now });
    await tx.update(staff).set({ lastSignIn: now }).where(eq(staff.id, member.id));
    audit(member.email, 'staff.signed-in', member.email);
  });
  return { token, email: member.email };
}

/** `peek` looks without counting as activity. */
export async function findSignedInStaff(
  { db, clock }: Platform,
  token: string,
  use: 'call' | 'peek',
): Promise<StaffCaller | undefined> {
  const now = clock();
  const tokenHash = sha256(token);
  const isThis = eq(staffSessions.tokenHash, tokenHash);
  const [row] = await db
    .select({ member: staff, lastUsedAt: staffSessions.lastUsedAt })
    .from(staffSessions)
    .innerJoin(staff, eq(staff.id, staffSessions.staffId))
    .where(and(isThis, isAlive(staffSessions, now), eq(staff.disabled, false)));
  if (!row) return undefined;
  if (use === 'call' && isWorthTouching(row.lastUsedAt, now))
    await db.update(staffSessions).set({ lastUsedAt: now }).where(isThis);
  const { id: staffId, email, name, title, role, countries } = row.member;
  return { staffId, email, name, title, role, countries, tokenHash };
}

export async function signOutStaff({ transact }: Platform, { tokenHash }: StaffCaller): Promise<void> {
  await transact(({ tx }) => tx.delete(staffSessions).where(eq(staffSessions.tokenHash, tokenHash)));
}

export async function sweepStaffSessions({ db, clock }: Platform): Promise<void> {
  await db.delete(staffSessions).where(not(isAlive(staffSessions, clock())));
}
