// An applicant cannot sign in before a country has accepted it, so it reads and writes comments through a mailed link.
import { eq } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import { sealToken, sha256, unsealToken } from '../../platform/crypto/secrets.ts';
import type { Platform } from '../../platform/platform.ts';
import { accountOfUser, type User } from '../accounts/account.ts';
import { invalidToken } from '../accounts/mailed-links.ts';
import { users } from '../accounts/tables.ts';
import { type CountryRegistration, registrationsOf } from './find-registrations.ts';

const KEY_NAME = 'registration-comment-links';

interface Sealed {
  userId: string;
  country: string;
  /** A new address ends the links that the old one has received. */
  address: string;
}

const digestOf = (email: string): string => sha256(email).slice(0, 16);
const canSignIn = (all: CountryRegistration[]): boolean => all.some(({ status }) => status === 'ACCEPTED');

/** Call this before a transaction. */
export async function commentLinks(
  { config, db, keys }: Platform,
  { supplierId, country }: Pick<CountryRegistration, 'supplierId' | 'country'>,
): Promise<(reader: User) => string> {
  if (canSignIn(await registrationsOf(db, supplierId)))
    return () => `${config.publicUrl}/portal/conversation?registration=${country}`;
  const key = await keys.symmetric(KEY_NAME);
  return ({ id, email }) => {
    const sealed: Sealed = { userId: id, country, address: digestOf(email) };
    return `${config.publicUrl}/registration-comments?t=${sealToken(key, sealed)}`;
  };
}

/** A link ends when its company can sign in, so it never gets around a second factor. */
export async function openCommentLink(
  { db, keys }: Platform,
  token: string,
): Promise<{ user: User; registration: CountryRegistration }> {
  const sealed = unsealToken<Sealed>(await keys.symmetric(KEY_NAME), token);
  if (!sealed || (await db.$count(users, eq(users.id, sealed.userId))) === 0) throw invalidToken();
  const { user, supplier } = await accountOfUser(db, sealed.userId);
  const all = await registrationsOf(db, supplier.id);
  const registration = all.find(({ country }) => country === sealed.country);
  if (!registration || supplier.deactivatedAt || digestOf(user.email) !== sealed.address) throw invalidToken();
  if (canSignIn(all))
    throw new ApiError(409, 'Your company can sign in now. Sign in, and open the conversation from your profile.');
  return { user, registration };
}
