import { ApiError } from '../../../contract/errors.ts';
import { endSentence } from '../../../domain/end-sentence.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import type { User } from '../accounts/account.ts';
import { lockOwnCompany } from '../accounts/lock-company.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { mailSecurityNotice } from '../accounts/people-as-holders.ts';
import type { Actor } from '../accounts/record-activity.ts';
import { updateSupplier, updateUser } from '../accounts/save-account.ts';
import { endSignIns } from '../accounts/sessions.ts';
import { assertNotSample } from '../demo/sample-data.ts';
import { NO_FACTOR } from '../second-factor/holder.ts';
import { recordTeamChange } from './invitations.ts';
import { memberOf } from './members.ts';

/** API tokens keep working, so that no pipeline stops. */
export function requireSecondFactor(
  { config, transact }: Platform,
  caller: SupplierCaller,
  required: boolean,
): Promise<void> {
  return transact(async (transaction) => {
    const { supplier, people, self } = await lockOwnCompany(transaction.tx, caller, 'manage');
    if (supplier.requiresSecondFactor === required) return;
    if (required && !self.sealedAuthenticator)
      throw new ApiError(409, 'Turn on your own second factor first, in your profile.');
    await updateSupplier(transaction, supplier.id, { requiresSecondFactor: required });
    recordTeamChange(transaction, caller, 'team.second-factor-rule', { required });
    for (const person of required ? people.filter(({ sealedAuthenticator }) => !sealedAuthenticator) : []) {
      assertNotSample(config, person, 'To try this rule, register another supplier.');
      await endSignIns(transaction.tx, person.id);
      mailUser(transaction, person, 'Your company now requires a second factor', [
        `At your next sign-in, the portal helps you to set up an authenticator app for ${endSentence(supplier.companyName)}`,
        { button: 'Sign in', url: `${config.publicUrl}/login` },
      ]);
    }
  });
}

/** The caller holds the company's lock. */
export async function resetSecondFactor(transaction: Transaction, actor: Actor, person: User): Promise<void> {
  if (!person.sealedAuthenticator) throw new ApiError(409, `${person.email} has no second factor.`);
  await updateUser(transaction, person, NO_FACTOR);
  await endSignIns(transaction.tx, person.id);
  recordTeamChange(transaction, actor, 'team.second-factor-reset', { email: person.email });
  mailSecurityNotice(transaction, person, 'Your second factor was reset');
}

export function resetForColleague({ transact }: Platform, caller: SupplierCaller, id: string): Promise<void> {
  return transact(async (transaction) => {
    const person = memberOf(await lockOwnCompany(transaction.tx, caller, 'manage'), id);
    // Otherwise a sign-in and the password would be enough to remove an owner's own second factor.
    if (person.id === caller.userId) throw new ApiError(409, 'Change your own second factor in your profile.');
    await resetSecondFactor(transaction, caller, person);
  });
}
