import type { Profile } from '../../../contract/accounts.ts';
import type { Db } from '../../platform/database/database.ts';
import { findFirstUser } from '../../sandbox/users.ts';
import { accountOfUser, toApplicant, toPerson } from '../accounts/account.ts';
import { companyRevision, readCompany } from '../registration/track-changes.ts';

export async function readProfile(db: Db, userId: string): Promise<Profile> {
  const account = await accountOfUser(db, userId);
  const { user } = account;
  const company = await readCompany(db, user.supplierId);
  const { contact, registrations } = company;
  const sandboxUser = await findFirstUser(db, user.supplierId);
  return {
    id: userId,
    ...toApplicant(account),
    role: user.role,
    contact: { id: contact.user.id, ...toPerson(contact.user) },
    companyRevision: companyRevision(company),
    hasAuthenticator: user.sealedAuthenticator !== null,
    recoveryCodesLeft: user.recoveryCodeHashes.length,
    requiresSecondFactor: account.supplier.requiresSecondFactor,
    software: registrations.flatMap(({ software }) => software),
    softwareCountry: registrations,
    activateNewsletter: user.newsletter,
    nmvs_UserName: sandboxUser?.userId,
    nmvsUserNameCreatedAt: sandboxUser?.createdAt,
    lastSignIn: user.lastSignIn ?? undefined,
    createdAt: user.createdAt,
  };
}
