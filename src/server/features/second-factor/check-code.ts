import { sql } from 'drizzle-orm';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { RECOVERY_CODE_LENGTH } from '../../../contract/second-factor.ts';
import { sha256, unseal } from '../../platform/crypto/secrets.ts';
import type { Platform } from '../../platform/platform.ts';
import { timeStepOf } from './codes.ts';
import { credentialsDigest, type Holder, type HolderKind } from './holder.ts';

export type SecondFactor = 'authenticator' | 'recovery code';

/** Someone who has lost the app needs one code to replace the app, and one more in reserve. */
export const MIN_RECOVERY_CODES = 2;

export const WRONG_CODE =
  'This is not the code that your app shows now. Check that the clock of your device is correct.';

export function authenticatorKey({ keys }: Platform, { name }: Pick<HolderKind<never>, 'name'>): Promise<Buffer> {
  return keys.symmetric(`${name}-authenticators`);
}

export function enrolmentRequired(): ApiError {
  return new ApiError(403, 'Set up an authenticator app first.', { reason: 'enrolment_required' });
}

// Each code is checked and consumed in one statement.
// If two requests use the same code, even on different instances, only one succeeds.

function consumeRecoveryCode<Account extends Holder>(
  { transact }: Platform,
  kind: HolderKind<Account>,
  account: Account,
  code: string,
): Promise<boolean> {
  return transact(async (transaction) => {
    const { rows } = await transaction.tx.execute<{ remaining: number }>(sql`
      update ${kind.table} set recovery_code_hashes = recovery_code_hashes - ${sha256(code)}::text
      where id = ${account.id} and recovery_code_hashes ? ${sha256(code)}
      returning jsonb_array_length(recovery_code_hashes) as remaining`);
    for (const { remaining } of rows) kind.onRecoveryCode(transaction, account, remaining);
    return rows.length > 0;
  });
}

/** Returns the second factor that was used. `onRefusal` can record why a code was refused. */
export async function checkCode<Account extends Holder>(
  platform: Platform,
  kind: HolderKind<Account>,
  account: Account,
  code: string | undefined,
  onRefusal?: (cause: string) => Promise<void>,
): Promise<SecondFactor> {
  if (!account.sealedAuthenticator) throw enrolmentRequired();
  if (!code) {
    const message = 'Enter the code from your authenticator app, or a recovery code.';
    throw new ApiError(401, message, { reason: 'code_required', fields: { code: message } });
  }
  async function refusal(cause: string, message: string): Promise<ApiError> {
    await onRefusal?.(cause);
    return new ApiError(401, message, { reason: 'login_failure', fields: { code: message } });
  }
  // A recovery code is too long to guess, so it has no rate limit.
  // The owner can use it even while app codes are blocked.
  if (code.length === RECOVERY_CODE_LENGTH) {
    if (await consumeRecoveryCode(platform, kind, account, code)) return 'recovery code';
    throw await refusal(
      'wrong recovery code',
      'This recovery code is wrong, or has already been used. Try another one.',
    );
  }
  const secret = unseal(await authenticatorKey(platform, kind), account.sealedAuthenticator).toString();
  await platform.throttle.guessCode(credentialsDigest(account), async () => {
    const step = timeStepOf(code, secret, platform.clock());
    if (step === undefined) throw await refusal('wrong code', WRONG_CODE);
    const consume = sql`update ${kind.table} set last_code_step = ${step}
      where id = ${account.id} and last_code_step < ${step} returning id`;
    if ((await platform.transact(({ tx }) => tx.execute(consume))).rows.length === 0)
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
