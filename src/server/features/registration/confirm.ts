import { and, eq } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Config } from '../../platform/settings/config.ts';
import type { Transaction } from '../../platform/transact.ts';
import { accountOfUser, type User } from '../accounts/account.ts';
import { accountByPassword, wrongCredentials } from '../accounts/check-password.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { findLink, invalidToken, newLinkToken } from '../accounts/mailed-links.ts';
import { updateUser } from '../accounts/save-account.ts';
import { fileRegistrationJob } from './file-registration.ts';
import { registrations } from './tables.ts';

function alreadyConfirmed(): ApiError {
  return new ApiError(409, 'Email address is already confirmed', { reason: 'already_confirmed' });
}

export async function mailConfirmationLink(
  transaction: Transaction,
  { publicUrl }: Config,
  user: User,
  notes: string[] = [],
): Promise<void> {
  const t = await newLinkToken(transaction, 'confirm', user.id, user.email);
  mailUser(transaction, user, 'Confirm your e-mail address', [
    'Thank you for registering. After you confirm this address, your registration is sent to the national organisation of each country that you chose.',
    {
      button: 'Confirm my address',
      url: `${publicUrl}/confirm-registration?${new URLSearchParams({ e: user.email, t })}`,
    },
    `The link is valid for 7 days. After that, you can request a new link on the sign-in page. A registration that is not confirmed within ${KEPT_DAYS.unconfirmedAccount} days is deleted.`,
    ...notes,
  ]);
}

/** The link is kept after use, so that a second click can report that the address is already confirmed. */
export function confirmAddress({ transact }: Platform, given: { email: string; token: string }): Promise<void> {
  return transact(async (transaction) => {
    const { tx, now, enqueue, publish } = transaction;
    const link = await findLink(tx, 'confirm', given.token);
    if (link.sentTo !== given.email) throw invalidToken();
    const { user } = await accountOfUser(tx, link.userId);
    if (user.confirmedAt) throw alreadyConfirmed();
    if (link.expiresAt <= now) throw invalidToken();
    const unconfirmed = and(
      eq(registrations.supplierId, user.supplierId),
      eq(registrations.status, 'PENDING_EMAIL_CONFIRMATION'),
    );
    const moved = await tx.update(registrations).set({ status: 'PENDING_SP_FETCH' }).where(unconfirmed).returning();
    for (const { id } of moved) enqueue(fileRegistrationJob, { id });
    await updateUser(transaction, user, { confirmedAt: now });
    publish('staff', 'registrations');
  });
}

export async function resendConfirmation(
  platform: Platform,
  given: { email: string; password: string },
  ip: string,
): Promise<void> {
  const account = await accountByPassword(platform, given, ip);
  if (!account) throw wrongCredentials();
  if (account.user.confirmedAt) throw alreadyConfirmed();
  await platform.throttle.hit('mailToOneAddress', `confirm ${given.email}`);
  await platform.transact((transaction) => mailConfirmationLink(transaction, platform.config, account.user));
}
