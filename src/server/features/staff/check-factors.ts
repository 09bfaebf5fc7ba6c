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

/** Changes with the password and the authenticator, so that nothing proven with the old ones outlasts them. */
export function credentialsDigest({ passwordHash, sealedAuthenticator }: Member): string {
  return sha256(`${passwordHash} ${sealedAuthenticator?.toString('hex')}`);
}

/** Hashing is slow and happens outside the transaction, so a reset may have come in between. */
export async function lockIfUnchanged(tx: Db, id: string, digest: string): Promise<Member> {
  const [member] = await tx.select().from(staff).where(eq(staff.id, id)).for('update');
  if (member && !member.disabled && credentialsDigest(member) === digest) return member;
  throw new ApiError(409, 'This account was changed in the meantime. Please start again.', { reason: 'token_invalid' });
}

/** An address that is nobody's is left out: it may be a password, typed into the wrong field. */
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

// Each kind of code is used up by one statement, so of two requests with one code, on any instances, one gets it.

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

/** Gives the factor that was proven, and none in the demo. */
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
  // Too long to guess, so the limit on wrong codes leaves this way in open to the owner.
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

/** For a check made of someone who is signed in, and whom a 401 would sign out. */
export function asInvalidInput(error: unknown): never {
  if (!(error instanceof ApiError) || error.body.statusCode !== 401) throw error;
  throw invalidInput(error.body.fields ?? { currentPassword: 'This is not your password.' });
}
