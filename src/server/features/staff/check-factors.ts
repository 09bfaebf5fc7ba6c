import { and, eq, lt, sql } from 'drizzle-orm';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { RECOVERY_CODE_LENGTH, type StaffCredentials } from '../../../contract/staff.ts';
import { sha256, unseal } from '../../platform/crypto/secrets.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Config } from '../../platform/settings/config.ts';
import { wrongCredentials } from '../accounts/check-password.ts';
import { authenticatorKey, timeStepOf } from './codes.ts';
import { type Member, staff } from './tables.ts';

export type SecondFactor = 'authenticator' | 'recovery code';

export const needsSecondFactor = ({ mode }: Config): boolean => mode === 'serve';

export const WRONG_CODE =
  'This is not the code that your app shows now. Check that the clock of your device is correct.';

/** The digest changes with the password and the authenticator, so a check made with the old ones becomes invalid. */
export function credentialsDigest({ passwordHash, sealedAuthenticator }: Member): string {
  return sha256(`${passwordHash} ${sealedAuthenticator?.toString('hex')}`);
}

/** Hashing is slow and runs outside the transaction, so the account may have been reset in the meantime. */
export async function lockIfUnchanged(tx: Db, id: string, digest: string): Promise<Member> {
  const [member] = await tx.select().from(staff).where(eq(staff.id, id)).for('update');
  if (member && !member.disabled && credentialsDigest(member) === digest) return member;
  throw new ApiError(409, 'This account was changed in the meantime. Please start again.', { reason: 'token_invalid' });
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

export async function checkPassword(platform: Platform, given: StaffCredentials, ip: string): Promise<Member> {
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

// Each code is checked and consumed in one statement.
// If two requests use the same code, even on different instances, only one succeeds.

async function consumeRecoveryCode({ transact }: Platform, { id, email }: Member, code: string): Promise<boolean> {
  const hashes = staff.recoveryCodeHashes;
  return transact(async ({ tx, audit }) => {
    const [member] = await tx
      .update(staff)
      .set({ recoveryCodeHashes: sql`${hashes} - ${sha256(code)}::text` })
      .where(and(eq(staff.id, id), sql`${hashes} ? ${sha256(code)}`))
      .returning();
    if (member) audit(email, 'staff.recovery-code-used', email, { left: member.recoveryCodeHashes.length });
    return member !== undefined;
  });
}

async function consumeTimeStep({ transact }: Platform, { id }: Member, step: number): Promise<boolean> {
  const isUnused = and(eq(staff.id, id), lt(staff.lastCodeStep, step));
  return (
    (await transact(({ tx }) => tx.update(staff).set({ lastCodeStep: step }).where(isUnused).returning())).length > 0
  );
}

/** Returns the second factor that was used. Returns undefined in the demo, which needs none. */
export async function checkCode(
  platform: Platform,
  member: Member,
  code: string | undefined,
  ip: string,
): Promise<SecondFactor | undefined> {
  if (!needsSecondFactor(platform.config)) return undefined;
  if (!member.sealedAuthenticator)
    throw new ApiError(403, 'Set up an authenticator app first.', { reason: 'enrolment_required' });
  if (!code) {
    const message = 'Enter the code from your authenticator app, or a recovery code.';
    throw new ApiError(401, message, { reason: 'code_required', fields: { code: message } });
  }
  async function refusal(cause: string, message: string): Promise<ApiError> {
    await recordFailure(platform, member, cause, ip);
    return new ApiError(401, message, { reason: 'login_failure', fields: { code: message } });
  }
  // A recovery code is too long to guess, so it has no rate limit.
  // The owner can use it even while app codes are blocked.
  if (code.length === RECOVERY_CODE_LENGTH) {
    if (await consumeRecoveryCode(platform, member, code)) return 'recovery code';
    throw await refusal(
      'wrong recovery code',
      'This recovery code is wrong, or has already been used. Try another one.',
    );
  }
  const secret = unseal(await authenticatorKey(platform), member.sealedAuthenticator).toString();
  await platform.throttle.guessCode(credentialsDigest(member), async () => {
    const step = timeStepOf(code, secret, platform.clock());
    if (step === undefined) throw await refusal('wrong code', WRONG_CODE);
    if (!(await consumeTimeStep(platform, member, step)))
      throw await refusal(
        'code used before',
        'This code has already been used. Wait for your app to show the next one.',
      );
  });
  return 'authenticator';
}

/** Turns a 401 into an input error. A 401 would sign out a caller who is already signed in. */
export function asInvalidInput(error: unknown): never {
  if (!(error instanceof ApiError) || error.body.statusCode !== 401) throw error;
  throw invalidInput(error.body.fields ?? { currentPassword: 'This is not your password.' });
}
