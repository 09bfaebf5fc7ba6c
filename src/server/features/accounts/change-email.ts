import { ApiError } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { accountByEmail, accountOfUser } from './account.ts';
import { confirmOwnPassword } from './check-password.ts';
import { mailUser } from './mail-user.ts';
import { consumeLink, invalidateLinks, newLinkToken } from './mailed-links.ts';
import { recordActivity } from './record-activity.ts';
import { updateUser } from './save-account.ts';
import { lockSignIn } from './sessions.ts';

async function assertAddressUnused(db: Db, email: string): Promise<void> {
  if (!(await accountByEmail(db, email))) return;
  throw new ApiError(409, 'User already exists', {
    reason: 'account_existed',
    fields: { email: 'An account with this address already exists.' },
  });
}

export async function requestEmailChange(
  platform: Platform,
  caller: SupplierCaller,
  given: { email: string; currentPassword: string },
  ip: string,
): Promise<void> {
  const { user } = await confirmOwnPassword(platform, caller, given.currentPassword, ip);
  await assertAddressUnused(platform.db, given.email);
  await platform.transact(async (transaction) => {
    await lockSignIn(transaction.tx, caller);
    const token = await newLinkToken(transaction, 'change-email', user.id, given.email);
    mailUser(transaction, { ...user, email: given.email }, 'Confirm your new e-mail address', [
      'Your account will use this address after you confirm it. The link is valid for one day.',
      { button: 'Confirm the new address', url: `${platform.config.publicUrl}/confirm-email?t=${token}` },
    ]);
  });
}

/** The caller holds the company's lock. */
export async function confirmEmailChange(transaction: Transaction, token: string): Promise<void> {
  const { tx, publish } = transaction;
  const { userId, sentTo: email } = await consumeLink(transaction, 'change-email', token);
  const { user } = await accountOfUser(tx, userId);
  await assertAddressUnused(tx, email);
  await updateUser(transaction, user, { email });
  await invalidateLinks(tx, userId);
  recordActivity(transaction, { ...user, email }, 'email.changed', { from: user.email, userId });
  publish(user.supplierId, 'team');
  mailUser(transaction, user, 'Your e-mail address was changed', [
    `From now on, sign in with ${email}. If you did not make this change, contact support.`,
  ]);
}
