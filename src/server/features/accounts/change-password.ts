import { ApiError } from '../../../contract/errors.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { hashAcceptablePassword } from './acceptable-password.ts';
import { accountByEmail, accountOfUser, type User } from './account.ts';
import { countApiTokens, revokeApiTokens } from './api-tokens.ts';
import { confirmOwnPassword } from './check-password.ts';
import { lockUser } from './lock-company.ts';
import { mailUser } from './mail-user.ts';
import { consumeLink, findLink, invalidateLinks, newLinkToken } from './mailed-links.ts';
import { updateUser } from './save-account.ts';
import { endSignIns, lockSignIn } from './sessions.ts';

export async function mailResetLink({ db, config, throttle, transact }: Platform, email: string): Promise<void> {
  const account = await accountByEmail(db, email);
  if (!account) throw new ApiError(404, 'User not exists', { reason: 'account_not_existed' });
  await throttle.hit('mailToOneAddress', `reset ${email}`);
  await transact(async (transaction) => {
    const token = await newLinkToken(transaction, 'reset', account.user.id, email);
    mailUser(transaction, account.user, 'Reset your password', [
      'Use this link to choose a new portal password. The link is valid for one hour, and you can use it once.',
      { button: 'Choose a new password', url: `${config.publicUrl}/password-reset?t=${token}` },
      'If you did not ask for a password reset, ignore this e-mail. Your password will not change.',
    ]);
  });
}

export async function userOfResetLink({ db, clock }: Platform, token: string): Promise<User> {
  const { user, supplier } = await accountOfUser(db, (await findLink(db, 'reset', token, clock())).userId);
  if (supplier.deactivatedAt) throw new ApiError(404, 'No such email registered', { reason: 'account_not_existed' });
  return user;
}

async function setPassword(
  transaction: Transaction,
  user: User,
  passwordHash: string,
  notes: string[],
  keptSignInId?: string,
): Promise<void> {
  await updateUser(transaction, user, { passwordHash });
  await invalidateLinks(transaction.tx, user.id);
  await endSignIns(transaction.tx, user.id, keptSignInId);
  transaction.audit(user.email, 'password.changed', user.supplierId);
  transaction.publish(user.supplierId, 'team');
  mailUser(transaction, user, 'Your password was changed', [
    'Your portal password was changed, and your other sign-ins have ended. If you did not make this change, reset the password from the sign-in page and contact support.',
    ...notes,
  ]);
}

export async function resetPassword(platform: Platform, token: string, password: string): Promise<void> {
  const user = await userOfResetLink(platform, token);
  const passwordHash = await hashAcceptablePassword(password);
  await platform.transact(async (transaction) => {
    await lockUser(transaction.tx, user.id);
    await consumeLink(transaction, 'reset', token);
    // A user may reset the password because someone else had access. That person may have created API tokens.
    const revoked = await revokeApiTokens(transaction, user, { userId: user.id });
    const notes =
      revoked > 0
        ? ['Your API tokens were revoked. You can create new tokens for your pipelines in your profile.']
        : [];
    await setPassword(transaction, user, passwordHash, notes);
  });
}

export async function changePassword(
  platform: Platform,
  caller: SupplierCaller,
  given: { currentPassword: string; password: string },
  ip: string,
): Promise<void> {
  const { user } = await confirmOwnPassword(platform, caller, given.currentPassword, ip);
  const passwordHash = await hashAcceptablePassword(given.password);
  await platform.transact(async (transaction) => {
    await lockSignIn(transaction.tx, caller);
    const kept = await countApiTokens(transaction.tx, user.id);
    const notes = kept > 0 ? ['Your API tokens still work. You can view and revoke them in your profile.'] : [];
    await setPassword(transaction, user, passwordHash, notes, caller.signInId);
  });
}
