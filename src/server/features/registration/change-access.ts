import type { Transaction } from '../../platform/transact.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { setActiveWithoutMail } from '../accounts/set-supplier-active.ts';
import { registrationsOf } from './find-registrations.ts';

/** Deactivates a supplier or activates it again, and tells its owners what they can do from here on. */
export async function changeAccess(
  transaction: Transaction,
  actor: string,
  supplierId: string,
  active: boolean,
): Promise<void> {
  const owners = (await setActiveWithoutMail(transaction, actor, supplierId, active)) ?? [];
  const isAccepted = (await registrationsOf(transaction.tx, supplierId)).some(({ status }) => status === 'ACCEPTED');
  const whenActive = isAccepted
    ? 'You can sign in and use the sandbox as before.'
    : 'No country has accepted your registration, so the portal is still closed to you. To see the state of your registration, enter your address and password on the sign-in page.';
  const [subject, text] = active
    ? ['Your account is active again', whenActive]
    : [
        'Your account was deactivated',
        'An administrator deactivated your company’s account and its sandbox access. Your data is kept. To activate the account again, please contact support.',
      ];
  for (const owner of owners) mailUser(transaction, owner, subject, [text]);
}
