import { and, asc, eq, lt, type SQL } from 'drizzle-orm';
import { fullName } from '../../../contract/company.ts';
import { ApiError, found } from '../../../contract/errors.ts';
import { describeRole } from '../../../contract/roles.ts';
import { INVITATION_DAYS, MAX_PEOPLE } from '../../../contract/team.ts';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import { after, DAY, latestValidEnd } from '../../../domain/time.ts';
import { newToken } from '../../platform/crypto/secrets.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { deleteInBatches } from '../../platform/database/delete-in-batches.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { accountByEmail, type User } from '../accounts/account.ts';
import { type Company, lockOwnCompany } from '../accounts/lock-company.ts';
import { type Actor, recordActivity } from '../accounts/record-activity.ts';
import { type Invitation, invitations } from './tables.ts';

type Invited = Pick<Invitation, 'email' | 'role'>;

const LIFETIME = INVITATION_DAYS * DAY;

export function isOpen({ expiresAt }: Invitation, now: Date): boolean {
  return expiresAt > now && expiresAt < latestValidEnd(now, LIFETIME);
}

export function invitationsOf(db: Db, supplierId: string): Promise<Invitation[]> {
  return db.select().from(invitations).where(eq(invitations.supplierId, supplierId)).orderBy(asc(invitations.email));
}

/** For every change to a company's people or invitations. */
export function recordTeamChange(
  transaction: Transaction,
  actor: Actor,
  action: string,
  details: Record<string, unknown> = {},
): void {
  recordActivity(transaction, actor, action, details);
  transaction.publish(actor.supplierId, 'team', 'profile');
  transaction.publish('staff', 'registrations');
}

function cannotInvite(message: string): ApiError {
  return new ApiError(409, message, { reason: 'account_existed', fields: { email: message } });
}

async function assertCanInvite({ tx, now }: Transaction, { supplier, people }: Company, email: string): Promise<void> {
  if (people.some((person) => person.email === email)) throw cannotInvite(`${email} is already in your team.`);
  if (await accountByEmail(tx, email))
    throw cannotInvite(
      `${email} already has an account with another company. That person must first leave it, or withdraw its registration on the sign-in page. You can also invite another address.`,
    );
  const others = (await invitationsOf(tx, supplier.id)).filter((other) => other.email !== email && isOpen(other, now));
  if (people.length + others.length >= MAX_PEOPLE)
    throw new ApiError(
      409,
      `A company can have at most ${MAX_PEOPLE} people, including open invitations. Remove a person, or withdraw an invitation.`,
    );
}

/** Replaces an earlier invitation of that address. `inviter` is left out for an administrator. */
export async function sendInvitation(
  transaction: Transaction,
  publicUrl: string,
  company: Company,
  { email, role }: Invited,
  inviter?: User,
): Promise<Invitation> {
  const { tx, now, enqueue } = transaction;
  const { supplier } = company;
  await assertCanInvite(transaction, company, email);
  const { token, tokenHash } = newToken();
  const values = { role, tokenHash, invitedBy: inviter?.id ?? null, expiresAt: after(now, LIFETIME) };
  // Anyone can be invited, so the mail holds no text of the sender except these two names.
  enqueue(sendMailJob, {
    to: email,
    subject: 'You are invited to the NMVS Supplier Portal',
    blocks: [
      `${inviter ? fullName(inviter) : 'An administrator'} has invited you to join ${supplier.companyName} as ${describeRole(role)}.`,
      { button: 'Accept the invitation', url: `${publicUrl}/accept-invitation?t=${token}` },
      `The link is valid for ${INVITATION_DAYS} days, and you can use it once. If you do not know this company, ignore this e-mail.`,
    ],
  });
  return only(
    await tx
      .insert(invitations)
      .values({ supplierId: supplier.id, email, ...values })
      .onConflictDoUpdate({ target: [invitations.supplierId, invitations.email], set: values })
      .returning(),
  );
}

/** Refused invitations count too, so that nobody can test many addresses for an account. */
async function countInvitation({ throttle }: Platform, { supplierId }: SupplierCaller, email: string): Promise<void> {
  await throttle.hit('invitations', supplierId);
  await throttle.hit('mailToOneAddress', `invitation ${supplierId} ${email}`);
}

export async function invite(platform: Platform, caller: SupplierCaller, invited: Invited): Promise<Invitation> {
  await countInvitation(platform, caller, invited.email);
  return platform.transact(async (transaction) => {
    const { tx, now } = transaction;
    const company = await lockOwnCompany(tx, caller, 'manage');
    if ((await invitationsOf(tx, caller.supplierId)).some((old) => old.email === invited.email && isOpen(old, now))) {
      const message = `${invited.email} is already invited. You can send that invitation again, or withdraw it.`;
      throw new ApiError(409, message, { fields: { email: message } });
    }
    recordTeamChange(transaction, caller, 'team.invited', invited);
    return sendInvitation(transaction, platform.config.publicUrl, company, invited, company.self);
  });
}

const isOwn = ({ supplierId }: SupplierCaller, id: string): SQL | undefined =>
  and(eq(invitations.supplierId, supplierId), eq(invitations.id, id));

export async function resendInvitation(platform: Platform, caller: SupplierCaller, id: string): Promise<void> {
  const read = async (db: Db): Promise<Invitation> =>
    found((await db.select().from(invitations).where(isOwn(caller, id)))[0], 'Invitation');
  await countInvitation(platform, caller, (await read(platform.db)).email);
  await platform.transact(async (transaction) => {
    const company = await lockOwnCompany(transaction.tx, caller, 'manage');
    const { email, role } = await read(transaction.tx);
    await sendInvitation(transaction, platform.config.publicUrl, company, { email, role }, company.self);
    recordTeamChange(transaction, caller, 'team.invited', { email, role });
  });
}

export function withdrawInvitation({ transact }: Platform, caller: SupplierCaller, id: string): Promise<void> {
  return transact(async (transaction) => {
    await lockOwnCompany(transaction.tx, caller, 'manage');
    const [withdrawn] = await transaction.tx.delete(invitations).where(isOwn(caller, id)).returning();
    recordTeamChange(transaction, caller, 'team.invitation-withdrawn', { email: found(withdrawn, 'Invitation').email });
  });
}

export async function withdrawInvitationsBy(transaction: Transaction, actor: Actor, inviter: User): Promise<void> {
  const withdrawn = await transaction.tx.delete(invitations).where(eq(invitations.invitedBy, inviter.id)).returning();
  for (const { email } of withdrawn) recordTeamChange(transaction, actor, 'team.invitation-withdrawn', { email });
}

export async function removeInvitations(tx: Db, supplierId: string): Promise<void> {
  await tx.delete(invitations).where(eq(invitations.supplierId, supplierId));
}

/** An expired invitation stays in the list for some time, so that an owner can send it again. */
export function sweepInvitations({ db, clock }: Platform, stopping: AbortSignal): Promise<void> {
  const isOld = lt(invitations.expiresAt, after(clock(), -KEPT_DAYS.expiredInvitations * DAY));
  return deleteInBatches(db, invitations, isOld, stopping);
}
