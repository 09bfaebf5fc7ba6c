import type { Profile } from '../../../contract/accounts.ts';
import type { Db } from '../../platform/database/database.ts';
import { findSandboxUser } from '../../sandbox/users.ts';
import { standingsOf } from '../registration/standings.ts';
import { accountOfUser, toApplicant } from './account.ts';

export async function readProfile(db: Db, userId: string): Promise<Profile> {
  const account = await accountOfUser(db, userId);
  const { user } = account;
  const standings = await standingsOf(db, user.supplierId);
  const sandboxUser = await findSandboxUser(db, user.supplierId);
  return {
    ...toApplicant(account),
    software: standings.flatMap(({ software }) => software),
    softwareCountry: standings,
    activateNewsletter: user.newsletter,
    nmvs_UserName: sandboxUser?.userId,
    nmvsUserNameCreatedAt: sandboxUser?.createdAt,
    lastSignIn: user.lastSignIn ?? undefined,
    createdAt: user.createdAt,
  };
}
