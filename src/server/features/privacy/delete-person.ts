import { randomUUID } from 'node:crypto';
import { fullName } from '../../../contract/company.ts';
import { endSentence } from '../../../domain/end-sentence.ts';
import { anonymisePerson } from '../../platform/database/anonymise-audit.ts';
import { deleteFile } from '../../platform/database/stored-files.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { ownersAmong } from '../accounts/account.ts';
import { lockOwnCompany } from '../accounts/lock-company.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { subjectsOf } from '../activity/company-entries.ts';
import { askedAsGuest, removeRequests } from '../support/own-requests.ts';
import { recordTeamChange } from '../team/invitations.ts';
import { removeFromTeam } from '../team/members.ts';
import { addressesInRecords, forgetMail, ownAddresses } from './own-addresses.ts';

/** The caller leaves its company. The company's activity keeps what the person did, under an alias. */
export function deletePerson({ config, jobKey, transact }: Platform, caller: SupplierCaller): Promise<void> {
  return transact(async (transaction) => {
    const { tx, publish } = transaction;
    const company = await lockOwnCompany(tx, caller, 'read');
    const { self, supplier, people } = company;
    const [mailboxes, addresses] = [await ownAddresses(tx, self), await addressesInRecords(tx, self)];
    const alias = { supplierId: supplier.id, email: `former colleague ${randomUUID().slice(0, 8)}` };
    const requests = await removeRequests(tx, askedAsGuest(self));
    for (const fileId of requests.fileIds) await deleteFile(tx, fileId);
    await removeFromTeam(config, transaction, alias, company, self);
    await forgetMail(tx, jobKey, { addresses: mailboxes, mentions: requests.references });
    await anonymisePerson(tx, alias.email, { subjects: await subjectsOf(tx, supplier.id), addresses });
    recordTeamChange(transaction, alias, 'team.left');
    publish('staff', 'support');
    mailUser(transaction, self, 'Your account was deleted', [
      `You have left ${endSentence(supplier.companyName)} Your portal account and your API tokens are deleted. The company keeps what you submitted for it, under your name.`,
    ]);
    for (const owner of ownersAmong(people).filter(({ id }) => id !== self.id))
      mailUser(transaction, owner, 'A colleague has left your team', [
        `${fullName(self)} has left ${endSentence(supplier.companyName)} Pipelines that used an API token of this person need a new one.`,
      ]);
  });
}
