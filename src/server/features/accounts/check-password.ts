import { ApiError, invalidInput } from '../../../contract/errors.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { type Account, accountByEmail } from './account.ts';

export function wrongCredentials(): ApiError {
  return new ApiError(401, 'The e-mail address or the password is wrong.', { reason: 'login_failure' });
}

/** Returns undefined for both a wrong password and an unknown address. Both cases take the same time. */
export async function accountByPassword(
  { db, throttle }: Platform,
  given: { email: string; password: string },
  ip: string,
): Promise<Account | undefined> {
  const account = await accountByEmail(db, given.email);
  const isRight = await throttle.guess(`user ${given.email}`, account?.user.passwordHash, ip, given.password);
  return isRight ? account : undefined;
}

/** Checks the password before a sensitive change. The error is not a 401, because that would sign the caller out. */
export async function confirmOwnPassword(
  platform: Platform,
  { email }: SupplierCaller,
  password: string,
  ip: string,
): Promise<Account> {
  const account = await accountByPassword(platform, { email, password }, ip);
  if (!account) throw invalidInput({ currentPassword: 'This is not your portal password.' });
  return account;
}
