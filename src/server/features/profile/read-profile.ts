import type { Profile } from '../../../contract/accounts.ts';
import type { Db } from '../../platform/database/database.ts';
import { findFirstUser } from '../../sandbox/users.ts';
import { accountOfUser, toApplicant } from '../accounts/account.ts';
import { registrationsOf } from '../registration/find-registrations.ts';

export async function readProfile(db: Db, userId: string): Promise<Profile> {
  const account = await accountOfUser(db, userId);
  const { user } = account;
  const registrations = await registrationsOf(db, user.supplierId);
  const sandboxUser = await findFirstUser(db, user.supplierId);
  return {
    id: userId,
    ...toApplicant(account),
    software: registrations.flatMap(({ software }) => software),
    softwareCountry: registrations,
    activateNewsletter: user.newsletter,
    nmvs_UserName: sandboxUser?.userId,
    nmvsUserNameCreatedAt: sandboxUser?.createdAt,
    lastSignIn: user.lastSignIn ?? undefined,
    createdAt: user.createdAt,
  };
}
