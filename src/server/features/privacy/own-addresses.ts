import { and, inArray, notInArray } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { type MailFilter, withdrawMail } from '../../platform/mail/withdraw-mail.ts';
import type { User } from '../accounts/account.ts';
import { addressesOf, usedAddressesOf } from '../accounts/remove-account.ts';
import { users } from '../accounts/tables.ts';
import { removeFromInbox } from '../demo/inbox.ts';
import { readSetting } from '../site/settings.ts';
import { addressesOfStaff } from '../staff/former-addresses.ts';

/** A supplier can claim any address. One that staff have or had is left out, so that their data is not touched. */
export async function withoutStaff(db: Db, claimed: string[]): Promise<string[]> {
  const ofStaff = await addressesOfStaff(db, claimed);
  return claimed.filter((address) => !ofStaff.includes(address));
}

export async function ownAddresses(db: Db, user: User): Promise<string[]> {
  return withoutStaff(db, await addressesOf(db, user));
}

/** Leaves out the addresses that someone else has now. */
async function notHeldByOthers(db: Db, addresses: string[], own: User[]): Promise<string[]> {
  const isOther = notInArray(
    users.id,
    own.map(({ id }) => id),
  );
  const held = await db
    .select({ email: users.email })
    .from(users)
    .where(and(inArray(users.email, addresses), isOther));
  return addresses.filter((address) => !held.some(({ email }) => email === address));
}

/** The addresses by which the company's records name the person. One that it has only asked for may be a colleague's. */
export async function addressesInRecords(db: Db, user: User): Promise<string[]> {
  return notHeldByOthers(db, await withoutStaff(db, await usedAddressesOf(db, user)), [user]);
}

/**
 * Drops the mail to and about deleted people, and returns their mailboxes.
 * Mail to the support address is kept, because anyone can claim that address as their own.
 */
export async function forgetMail(tx: Db, jobKey: Buffer, { addresses, mentions }: MailFilter): Promise<string[]> {
  const desk = await readSetting(tx, 'support');
  const mailboxes = (await notHeldByOthers(tx, addresses, [])).filter((address) => address !== desk?.email);
  await withdrawMail(tx, jobKey, { addresses: mailboxes, mentions });
  await removeFromInbox(tx, { addresses: mailboxes, mentions });
  return mailboxes;
}
