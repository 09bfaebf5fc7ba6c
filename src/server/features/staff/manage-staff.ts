import { and, asc, eq, isNotNull, sql } from 'drizzle-orm';
import { ApiError, found, invalidInput } from '../../../contract/errors.ts';
import type { StaffDetails, StaffMember } from '../../../contract/staff.ts';
import { after } from '../../../domain/time.ts';
import { newToken } from '../../platform/crypto/secrets.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { refuseIfChanged, revisionOf } from '../../platform/revision.ts';
import type { Transaction } from '../../platform/transact.ts';
import { listCountries } from '../site/countries.ts';
import { INVITATION_LIFETIME, type Invitation, mailInvitation } from './invitations.ts';
import { endStaffSignIns } from './staff-sessions.ts';
import { type Member, staff } from './tables.ts';

function detailsRevision({ email, name, title, role, countries, editsRequirementsOf }: Member): string {
  return revisionOf([email, name, title, role, countries, editsRequirementsOf]);
}

export async function listStaff(db: Db): Promise<StaffMember[]> {
  const members = await db.select().from(staff).orderBy(asc(staff.name));
  return members.map((member) => ({
    ...member,
    invited: member.passwordHash === null,
    hasAuthenticator: member.sealedAuthenticator !== null,
    recoveryCodesLeft: member.recoveryCodeHashes.length,
    revision: detailsRevision(member),
  }));
}

/** Changes to staff run one at a time, so that two administrators cannot disable each other at the same time. */
async function lockStaff(tx: Db): Promise<void> {
  await tx.execute(sql`lock table ${staff} in exclusive mode`);
}

async function lockMember(tx: Db, id: string): Promise<Member> {
  await lockStaff(tx);
  return found((await tx.select().from(staff).where(eq(staff.id, id)))[0], 'Member of staff');
}

/** The right ends with the country and with the role, so that it cannot come back unnoticed. */
function editedCountries({ role, countries, editsRequirementsOf: given }: StaffDetails, before?: Member): string[] {
  if (role === 'ADMIN') return [];
  const foreign = given?.filter((code) => !countries.includes(code)) ?? [];
  if (foreign.length > 0)
    throw invalidInput({
      editsRequirementsOf: `A reviewer can edit only the requirements of its own countries, and not of ${foreign.join(', ')}.`,
    });
  return countries.filter((code) => (given ?? before?.editsRequirementsOf)?.includes(code));
}

async function checkDetails(tx: Db, details: StaffDetails, before?: Member): Promise<Pick<Member, keyof StaffDetails>> {
  await lockStaff(tx);
  const known = (await listCountries(tx)).map(({ code }) => code);
  const unknown = details.countries.filter((code) => !known.includes(code));
  if (unknown.length > 0)
    throw invalidInput({
      countries: `Unknown country: ${unknown.join(', ')}. The known countries are ${known.join(', ')}.`,
    });
  const [sameAddress] = await tx.select().from(staff).where(eq(staff.email, details.email));
  const taken = `${details.email} is already a member of staff.`;
  if (sameAddress && sameAddress.id !== before?.id) throw new ApiError(409, taken, { fields: { email: taken } });
  return { ...details, title: details.title ?? null, editsRequirementsOf: editedCountries(details, before) };
}

/**
 * Refuses `work` if it leaves no administrator.
 * An invited administrator does not replace one who can sign in, because the invitation may never be accepted.
 */
async function keepingAnAdministrator<T>(tx: Db, work: () => Promise<T>): Promise<T> {
  await lockStaff(tx);
  const isAdministrator = and(eq(staff.role, 'ADMIN'), eq(staff.disabled, false));
  const canSignIn = and(isAdministrator, isNotNull(staff.passwordHash));
  const counted = (await tx.$count(staff, canSignIn)) > 0 ? canSignIn : isAdministrator;
  const before = await tx.$count(staff, counted);
  const result = await work();
  if (before > 0 && (await tx.$count(staff, counted)) === 0)
    throw new ApiError(
      409,
      'This is the last administrator. Add another one first, and wait until they have chosen a password.',
    );
  return result;
}

async function changeMember({ tx, publish }: Transaction, id: string, changes: Partial<Member>): Promise<string> {
  await lockStaff(tx);
  const [member] = await tx.update(staff).set(changes).where(eq(staff.id, id)).returning();
  if (changes.disabled !== undefined) await endStaffSignIns(tx, id);
  publish('staff', 'site');
  return found(member, 'Member of staff').email;
}

async function invite(transaction: Transaction, id: string, changes?: Partial<Member>): Promise<Invitation> {
  const { token, tokenHash } = newToken();
  const invitationExpiresAt = after(transaction.now, INVITATION_LIFETIME);
  return {
    id,
    token,
    email: await changeMember(transaction, id, {
      ...changes,
      passwordHash: null,
      disabled: false,
      invitationHash: tokenHash,
      invitationExpiresAt,
    }),
  };
}

function auditedRights({
  role,
  countries,
  editsRequirementsOf,
}: Pick<Member, keyof StaffDetails>): Record<string, unknown> {
  return { role, countries, ...(editsRequirementsOf.length > 0 && { editsRequirementsOf }) };
}

export async function addStaff(transaction: Transaction, actor: string, details: StaffDetails): Promise<Invitation> {
  const { tx, now, audit } = transaction;
  const checked = await checkDetails(tx, details);
  const { id } = only(
    await tx
      .insert(staff)
      .values({ ...checked, createdAt: now })
      .returning(),
  );
  audit(actor, 'staff.added', details.email, auditedRights(checked));
  return invite(transaction, id);
}

/** Returns a new invitation if the address changed while an invitation was open. The old link then stops working. */
export async function updateStaff(
  transaction: Transaction,
  actor: string,
  id: string,
  { revision, ...details }: StaffDetails & { revision?: string | undefined },
): Promise<Invitation | undefined> {
  const { tx, audit } = transaction;
  const before = await lockMember(tx, id);
  refuseIfChanged(revision, detailsRevision(before));
  const changes = await checkDetails(tx, details, before);
  const email = await keepingAnAdministrator(tx, () => changeMember(transaction, id, changes));
  const hasMoved = email !== before.email;
  audit(actor, 'staff.changed', email, {
    ...auditedRights(changes),
    // `ADDRESS_HOLDERS` reads these, to find the rows under the former address.
    ...(hasMoved && { from: before.email, to: email, staffId: id }),
  });
  return hasMoved && before.invitationHash ? invite(transaction, id) : undefined;
}

/** Unlike a reset, this never removes a password that was chosen in the meantime. */
export async function renewInvitation(transaction: Transaction, actor: string, id: string): Promise<Invitation> {
  const { name, email, disabled, passwordHash } = await lockMember(transaction.tx, id);
  if (disabled) throw new ApiError(409, `The account of ${name} is disabled. To enable it, reset it.`);
  if (passwordHash) throw new ApiError(409, `${name} has already chosen a password, and needs no invitation.`);
  transaction.audit(actor, 'staff.invitation-resent', email);
  return invite(transaction, id);
}

/** Unlike `disableStaff`, this also disables the last administrator. */
export async function forceDisableStaff(transaction: Transaction, actor: string, id: string): Promise<void> {
  transaction.audit(
    actor,
    'staff.disabled',
    await changeMember(transaction, id, { disabled: true, invitationHash: null }),
  );
}

export function disableStaff(transaction: Transaction, actor: string, id: string): Promise<void> {
  return keepingAnAdministrator(transaction.tx, () => forceDisableStaff(transaction, actor, id));
}

/** If only the password is lost, the second factor is kept, so that the link alone does not give access. */
export async function resetStaff(
  transaction: Transaction,
  actor: string,
  id: string,
  lost: 'password' | 'everything',
): Promise<Invitation> {
  const keepsSecondFactor = lost === 'password';
  const invitation = await invite(
    transaction,
    id,
    keepsSecondFactor ? {} : { sealedAuthenticator: null, recoveryCodeHashes: [] },
  );
  transaction.audit(actor, keepsSecondFactor ? 'staff.password-reset' : 'staff.reset', invitation.email);
  return invitation;
}

/**
 * The reset from the console.
 * The last administrator can be reset only on the command line, which does not depend on mail.
 */
export async function resetStaffByMail(
  transaction: Transaction,
  publicUrl: string,
  ...reset: [actor: string, id: string, lost: 'password' | 'everything']
): Promise<void> {
  const invitation = await keepingAnAdministrator(transaction.tx, () => resetStaff(transaction, ...reset));
  mailInvitation(transaction, publicUrl, invitation);
}
