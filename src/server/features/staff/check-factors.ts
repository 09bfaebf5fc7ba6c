import { eq } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import type { CredentialsWithCode } from '../../../contract/second-factor.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Config } from '../../platform/settings/config.ts';
import { wrongCredentials } from '../accounts/check-password.ts';
import { checkCode, type SecondFactor } from '../second-factor/check-code.ts';
import { changedMeanwhile, credentialsDigest, type HolderKind } from '../second-factor/holder.ts';
import { type Member, staff } from './tables.ts';

export const STAFF: HolderKind<Member> = {
  name: 'staff',
  site: 'NMVS Console',
  table: staff,
  onRecoveryCode: ({ audit }, { email }, left) => audit(email, 'staff.recovery-code-used', email, { left }),
};

export const needsSecondFactor = ({ mode }: Config): boolean => mode === 'serve';

export function assertUsesSecondFactor(config: Config): void {
  if (!needsSecondFactor(config)) throw new ApiError(409, 'The demo does not use a second factor.');
}

/** Hashing is slow and runs outside the transaction, so the account may have been reset in the meantime. */
export async function lockIfUnchanged(tx: Db, id: string, digest: string): Promise<Member> {
  const [member] = await tx.select().from(staff).where(eq(staff.id, id)).for('update');
  if (member && !member.disabled && credentialsDigest(member) === digest) return member;
  throw changedMeanwhile();
}

/** An unknown address is not recorded, because it may be a password that was typed into the wrong field. */
async function recordFailure(
  { transact }: Platform,
  member: Member | undefined,
  cause: string,
  ip: string,
): Promise<void> {
  await transact(async ({ audit }) =>
    audit('unknown', 'staff.sign-in-failed', member?.email ?? 'no such account', { cause, ip }),
  );
}

export async function checkPassword(platform: Platform, given: CredentialsWithCode, ip: string): Promise<Member> {
  const [member] = await platform.db.select().from(staff).where(eq(staff.email, given.email));
  const isRight = await platform.throttle.guess(`staff ${given.email}`, member?.passwordHash, ip, given.password);
  if (!member || !isRight) {
    await recordFailure(platform, member, 'wrong password', ip);
    throw wrongCredentials();
  }
  if (member.disabled) {
    await recordFailure(platform, member, 'account disabled', ip);
    throw new ApiError(403, 'This account is disabled. Please ask an administrator.');
  }
  return member;
}

/** Returns the second factor that was used. Returns undefined in the demo, which needs none. */
export async function checkStaffCode(
  platform: Platform,
  member: Member,
  code: string | undefined,
  ip: string,
): Promise<SecondFactor | undefined> {
  if (!needsSecondFactor(platform.config)) return undefined;
  return checkCode(platform, STAFF, member, code, (cause) => recordFailure(platform, member, cause, ip));
}
