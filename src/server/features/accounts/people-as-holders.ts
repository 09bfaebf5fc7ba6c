import type { Transaction } from '../../platform/transact.ts';
import type { HolderKind } from '../second-factor/holder.ts';
import type { User } from './account.ts';
import { mailUser } from './mail-user.ts';
import { users } from './tables.ts';

export function mailSecurityNotice(transaction: Transaction, user: User, subject: string): void {
  mailUser(transaction, user, subject, [
    'This message is about the second factor of your portal account. If you did not expect it, reset your password from the sign-in page, and tell an owner of your company or our support.',
  ]);
}

/** The people of suppliers, as holders of a second factor. */
export const PEOPLE: HolderKind<User> = {
  name: 'supplier',
  site: 'NMVS Portal',
  table: users,
  onRecoveryCode(transaction, user, left) {
    transaction.audit(user.email, 'second-factor.recovery-code-used', user.supplierId, { left });
    transaction.publish(user.supplierId, 'profile');
    mailSecurityNotice(transaction, user, 'One of your recovery codes was used');
  },
};
