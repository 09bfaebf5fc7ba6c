import { fullName } from '../../../contract/company.ts';
import { ApiError, found } from '../../../contract/errors.ts';
import { describeRole, may, type TeamRole } from '../../../contract/roles.ts';
import type { Team } from '../../../contract/team.ts';
import { endSentence } from '../../../domain/end-sentence.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Config } from '../../platform/settings/config.ts';
import type { Transaction } from '../../platform/transact.ts';
import { accountOfContact, ownersAmong, peopleOf, type User } from '../accounts/account.ts';
import { revokeApiTokens } from '../accounts/api-tokens.ts';
import { type Company, lockOwnCompany } from '../accounts/lock-company.ts';
import { mailUser } from '../accounts/mail-user.ts';
import type { Actor } from '../accounts/record-activity.ts';
import { removeUser } from '../accounts/remove-account.ts';
import { updateUser } from '../accounts/save-account.ts';
import { assertNotSample } from '../demo/sample-data.ts';
import { setContact } from '../registration/change-company.ts';
import { trackChanges } from '../registration/track-changes.ts';
import { invitationsOf, isOpen, recordTeamChange, withdrawInvitationsBy } from './invitations.ts';

export async function readTeam({ db, clock }: Platform, supplierId: string): Promise<Team> {
  const { supplier } = await accountOfContact(db, supplierId);
  const [people, invited] = [await peopleOf(db, supplierId), await invitationsOf(db, supplierId)];
  return {
    members: people.map((person) => ({ ...person, hasAuthenticator: person.sealedAuthenticator !== null })),
    invitations: invited.map((invitation) => ({ ...invitation, expired: !isOpen(invitation, clock()) })),
    requiresSecondFactor: supplier.requiresSecondFactor,
  };
}

export function memberOf({ people }: Company, id: string): User {
  return found(
    people.find((person) => person.id === id),
    'Person',
  );
}

/** Returns the owner who has been in the company longest, apart from `person`. Throws if there is none. */
function remainingOwner(config: Config, { people }: Company, person: User): User {
  const [other] = ownersAmong(people).filter(({ id }) => id !== person.id);
  if (!other) throw new ApiError(409, 'A company needs an owner. Make another person an owner first.');
  assertNotSample(config, person, 'It must stay an owner.');
  return other;
}

/** Ends what a person could start only with a higher role. Sign-ins need nothing, because each request reads the role. */
async function endRights(transaction: Transaction, actor: Actor, person: User, role: TeamRole): Promise<number> {
  if (!may(role, 'manage')) await withdrawInvitationsBy(transaction, actor, person);
  return may(role, 'test') ? 0 : revokeApiTokens(transaction, actor, { userId: person.id });
}

export function changeRole(
  { config, transact }: Platform,
  caller: SupplierCaller,
  id: string,
  role: TeamRole,
): Promise<void> {
  return transact(async (transaction) => {
    const company = await lockOwnCompany(transaction.tx, caller, 'manage');
    const person = memberOf(company, id);
    if (person.role === role) return;
    if (person.role === 'OWNER') remainingOwner(config, company, person);
    await updateUser(transaction, person, { role });
    const revoked = await endRights(transaction, caller, person, role);
    recordTeamChange(transaction, caller, 'team.role-changed', { email: person.email, role });
    if (person.id === caller.userId) return;
    mailUser(transaction, person, 'Your role has changed', [
      `${fullName(company.self)} has made you ${describeRole(role)} of ${endSentence(company.supplier.companyName)}`,
      ...(revoked > 0 ? ['The API tokens that you made were revoked.'] : []),
    ]);
  });
}

/** Deletes the person's account. What the person did for the company stays. The caller holds the company's lock. */
export async function removeFromTeam(
  config: Config,
  transaction: Transaction,
  actor: Actor,
  company: Company,
  person: User,
): Promise<void> {
  const owner = remainingOwner(config, company, person);
  if (person.isContact)
    await trackChanges(transaction, config.publicUrl, actor, () => setContact(transaction, company, owner));
  await endRights(transaction, actor, person, 'VIEWER');
  await removeUser(transaction.tx, person);
}

export function removeColleague(platform: Platform, caller: SupplierCaller, id: string): Promise<void> {
  return platform.transact(async (transaction) => {
    const company = await lockOwnCompany(transaction.tx, caller, 'manage');
    const person = memberOf(company, id);
    await removeFromTeam(platform.config, transaction, caller, company, person);
    recordTeamChange(transaction, caller, 'team.removed', { email: person.email });
    mailUser(transaction, person, 'You were removed from your company’s team', [
      `${fullName(company.self)} has removed you from ${endSentence(company.supplier.companyName)} Your portal account and your API tokens are deleted. The company keeps what you submitted for it, under your name.`,
    ]);
  });
}
