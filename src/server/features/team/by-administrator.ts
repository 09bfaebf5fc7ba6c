// For a company whose owners have left, or cannot sign in any more.

import { ApiError, found } from '../../../contract/errors.ts';
import { endSentence } from '../../../domain/end-sentence.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { accountOfUser, ownersAmong } from '../accounts/account.ts';
import { lockCompany } from '../accounts/lock-company.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { updateUser } from '../accounts/save-account.ts';
import { recordTeamChange, sendInvitation } from './invitations.ts';
import { memberOf } from './members.ts';
import { resetSecondFactor } from './second-factor-rules.ts';

export function nameOwner(
  { config, transact }: Platform,
  admin: StaffCaller,
  supplierId: string,
  email: string,
): Promise<{ invited: boolean }> {
  return transact(async (transaction) => {
    const company = found(await lockCompany(transaction.tx, supplierId), 'Supplier');
    const { supplier, people, contact } = company;
    if (!contact.confirmedAt)
      throw new ApiError(
        409,
        'This registration has not been confirmed. The new person can register the company instead.',
      );
    if (supplier.deactivatedAt) throw new ApiError(409, 'This supplier is deactivated. Activate it first.');
    const member = people.find((person) => person.email === email);
    if (member?.role === 'OWNER') {
      const message = `${email} is already an owner.`;
      throw new ApiError(409, message, { fields: { email: message } });
    }
    if (member) await updateUser(transaction, member, { role: 'OWNER' });
    else await sendInvitation(transaction, config.publicUrl, company, { email, role: 'OWNER' });
    recordTeamChange(transaction, { email: admin.email, supplierId }, 'team.owner-named', { email });
    for (const person of [...ownersAmong(people), ...(member ? [member] : [])])
      mailUser(transaction, person, 'An administrator has named a new owner', [
        `An administrator has ${member ? 'made' : 'invited'} ${email}${member ? '' : ' as'} an owner of ${endSentence(supplier.companyName)} If this is a mistake, contact support.`,
        { button: 'Open the team', url: `${config.publicUrl}/portal/team` },
      ]);
    return { invited: !member };
  });
}

export function resetForSupplier({ transact }: Platform, admin: StaffCaller, userId: string): Promise<void> {
  return transact(async (transaction) => {
    const supplierId = (await accountOfUser(transaction.tx, userId)).supplier.id;
    const company = found(await lockCompany(transaction.tx, supplierId), 'Person');
    await resetSecondFactor(transaction, { email: admin.email, supplierId }, memberOf(company, userId));
  });
}
