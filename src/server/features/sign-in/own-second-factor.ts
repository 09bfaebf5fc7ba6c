import type { SessionUser } from '../../../contract/accounts.ts';
import { ApiError } from '../../../contract/errors.ts';
import type { BothFactors, CredentialsWithCode, Enrolment, FirstCode } from '../../../contract/second-factor.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { type Account, accountOfUser, type User } from '../accounts/account.ts';
import { accountByPassword, confirmOwnPassword, wrongCredentials } from '../accounts/check-password.ts';
import { lockUser } from '../accounts/lock-company.ts';
import { mailSecurityNotice, PEOPLE } from '../accounts/people-as-holders.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { updateUser } from '../accounts/save-account.ts';
import { endSignIns } from '../accounts/sessions.ts';
import { assertNotSample } from '../demo/sample-data.ts';
import { asInvalidInput, checkCode } from '../second-factor/check-code.ts';
import { newRecoveryCodes } from '../second-factor/codes.ts';
import { confirmAuthenticator, offerAuthenticator } from '../second-factor/enrolment.ts';
import { changedMeanwhile, credentialsDigest, type Factor, NO_FACTOR } from '../second-factor/holder.ts';
import { admit, openSignIn } from './sign-in.ts';

async function lockIfUnchanged(tx: Db, userId: string, digest: string): Promise<Account> {
  const user = await lockUser(tx, userId);
  if (!user || credentialsDigest(user) !== digest) throw changedMeanwhile();
  return accountOfUser(tx, userId);
}

async function saveFactor(
  transaction: Transaction,
  user: User,
  changes: Partial<Factor>,
  notice: string,
  keptSignInId?: string,
): Promise<void> {
  await updateUser(transaction, user, changes);
  await endSignIns(transaction.tx, user.id, keptSignInId);
  mailSecurityNotice(transaction, user, notice);
  transaction.publish(user.supplierId, 'team');
}

/** Setting up the first authenticator needs only the password. Replacing an authenticator also needs a code. */
export async function beginEnrolment(platform: Platform, given: CredentialsWithCode, ip: string): Promise<Enrolment> {
  const account = await accountByPassword(platform, given, ip);
  if (!account) throw wrongCredentials();
  const { user } = account;
  assertNotSample(platform.config, user, 'To try a second factor, invite a colleague or register another supplier.');
  await admit(platform.db, account);
  if (user.sealedAuthenticator) await checkCode(platform, PEOPLE, user, given.code);
  return offerAuthenticator(platform, PEOPLE, user);
}

export async function finishEnrolment(
  platform: Platform,
  given: FirstCode,
): Promise<SessionUser & { recoveryCodes: string[] }> {
  const { holderId, digest, factor, recoveryCodes } = await confirmAuthenticator(platform, PEOPLE, given);
  return platform.transact(async (transaction) => {
    const account = await lockIfUnchanged(transaction.tx, holderId, digest);
    const { user } = account;
    const admission = await admit(transaction.tx, account);
    const notice = user.sealedAuthenticator ? 'Your authenticator app was replaced' : 'Your second factor is on';
    await saveFactor(transaction, user, factor, notice);
    recordActivity(transaction, user, 'second-factor.set');
    return { ...(await openSignIn(transaction, user, admission)), recoveryCodes };
  });
}

/** Asks for the password and a code again, so that a stolen token is not enough to change the second factor. */
async function confirmFactors(
  platform: Platform,
  caller: SupplierCaller,
  given: BothFactors,
  ip: string,
): Promise<string> {
  const { user } = await confirmOwnPassword(platform, caller, given.currentPassword, ip);
  if (!user.sealedAuthenticator) throw new ApiError(409, 'You have no second factor.');
  await checkCode(platform, PEOPLE, user, given.code).catch(asInvalidInput);
  return credentialsDigest(user);
}

export async function renewRecoveryCodes(
  platform: Platform,
  caller: SupplierCaller,
  given: BothFactors,
  ip: string,
): Promise<{ recoveryCodes: string[] }> {
  const digest = await confirmFactors(platform, caller, given, ip);
  const { recoveryCodes, recoveryCodeHashes } = newRecoveryCodes();
  await platform.transact(async (transaction) => {
    const { user } = await lockIfUnchanged(transaction.tx, caller.userId, digest);
    await saveFactor(transaction, user, { recoveryCodeHashes }, 'You have new recovery codes', caller.signInId);
    transaction.audit(user.email, 'second-factor.recovery-codes-renewed', user.supplierId);
  });
  return { recoveryCodes };
}

function assertOptional({ supplier }: Account): void {
  if (supplier.requiresSecondFactor)
    throw new ApiError(
      409,
      'Your company requires a second factor. You can move it to another app, but not turn it off.',
    );
}

export async function turnOffSecondFactor(
  platform: Platform,
  caller: SupplierCaller,
  given: BothFactors,
  ip: string,
): Promise<void> {
  // This first check saves a recovery code. The one under the lock decides.
  assertOptional(await accountOfUser(platform.db, caller.userId));
  const digest = await confirmFactors(platform, caller, given, ip);
  await platform.transact(async (transaction) => {
    const account = await lockIfUnchanged(transaction.tx, caller.userId, digest);
    assertOptional(account);
    await saveFactor(transaction, account.user, NO_FACTOR, 'Your second factor is off', caller.signInId);
    recordActivity(transaction, caller, 'second-factor.turned-off');
  });
}
