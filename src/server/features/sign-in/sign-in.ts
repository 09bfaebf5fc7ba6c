import { randomUUID } from 'node:crypto';
import { DECISION_IS_FINAL, MAY_APPLY_AGAIN, type SessionUser } from '../../../contract/accounts.ts';
import { ApiError } from '../../../contract/errors.ts';
import type { CredentialsWithCode } from '../../../contract/second-factor.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { findFirstUser } from '../../sandbox/users.ts';
import { type Account, accountOfUser, type User } from '../accounts/account.ts';
import { accountByPassword, wrongCredentials } from '../accounts/check-password.ts';
import { lockUser } from '../accounts/lock-company.ts';
import { PEOPLE } from '../accounts/people-as-holders.ts';
import { updateUser } from '../accounts/save-account.ts';
import { issueTokens, lockSignIn, type SignIn } from '../accounts/sessions.ts';
import { type CountryRegistration, registrationsOf } from '../registration/find-registrations.ts';
import { checkCode, enrolmentRequired, MIN_RECOVERY_CODES } from '../second-factor/check-code.ts';
import { newRecoveryCodes } from '../second-factor/codes.ts';
import { credentialsDigest } from '../second-factor/holder.ts';

interface Admission {
  registrations: CountryRegistration[];
  country: string;
}

function describeRejection({ countryName, status, message }: CountryRegistration): string {
  const quote = message ? `: “${message}”` : '.';
  return status === 'REJECTED'
    ? `${countryName} rejected your registration${quote} ${MAY_APPLY_AGAIN}`
    : `${countryName} rejected your registration permanently${quote} ${DECISION_IS_FINAL}`;
}

/**
 * Explains why a supplier with no accepted country cannot sign in.
 * Pending registrations are reported before rejections.
 */
function signInRefusal(registrations: CountryRegistration[]): ApiError {
  const has = (wanted: CountryRegistration['status']): boolean => registrations.some(({ status }) => status === wanted);
  if (has('PENDING_EMAIL_CONFIRMATION'))
    return new ApiError(403, 'Email is not yet confirm', { reason: 'pending_confirmation' });
  if (has('PENDING_APPROVAL'))
    return new ApiError(403, 'Your registration is still being processed.', { reason: 'pending_approval' });
  if (has('PENDING_SP_FETCH'))
    return new ApiError(403, 'Pending SharePoint account fetch', { reason: 'pending_fetch' });
  const newestFirst = registrations.toSorted((a, b) => Number(b.decidedAt) - Number(a.decidedAt));
  const final = newestFirst.filter(({ status }) => status === 'REJECTED_PERMANENTLY');
  const open = newestFirst.filter(({ status }) => status === 'REJECTED');
  return new ApiError(403, [...final, ...open].map(describeRejection).join('\n'), {
    reason: (open[0] ?? final[0])?.reason ?? 'general_rejection',
  });
}

async function toSessionUser(
  transaction: Transaction,
  user: User,
  { registrations, country }: Admission,
  session: SignIn,
): Promise<SessionUser> {
  await updateUser(transaction, user, { lastCountry: country });
  return {
    ...(await issueTokens(transaction, user.id, country, session)),
    id: user.id,
    email: user.email,
    sandbox1UsernameAvailable: (await findFirstUser(transaction.tx, user.supplierId)) !== undefined,
    softwareCountry: registrations,
    selectedSoftwareCountry: country,
  };
}

const acceptedCountries = (registrations: CountryRegistration[]): string[] =>
  registrations.filter(({ status }) => status === 'ACCEPTED').map(({ country }) => country);

/** Throws if the person's company may not use the portal. */
export async function admit(db: Db, { user, supplier }: Account): Promise<Admission> {
  if (supplier.deactivatedAt) throw new ApiError(403, 'This account has been deactivated.', { reason: 'inactive_sws' });
  const registrations = await registrationsOf(db, supplier.id);
  const accepted = acceptedCountries(registrations);
  const country = accepted.find((code) => code === user.lastCountry) ?? accepted[0];
  if (!country) throw signInRefusal(registrations);
  return { registrations, country };
}

/** The caller holds the user's lock. */
export async function openSignIn(transaction: Transaction, user: User, admission: Admission): Promise<SessionUser> {
  const { now } = transaction;
  await updateUser(transaction, user, { lastSignIn: now });
  return toSessionUser(transaction, user, admission, { signInId: randomUUID(), signedInAt: now });
}

export async function signIn(platform: Platform, given: CredentialsWithCode, ip: string): Promise<SessionUser> {
  const account = await accountByPassword(platform, given, ip);
  if (!account) throw wrongCredentials();
  const admission = await admit(platform.db, account);
  const checked = account.user;
  const secondFactor = checked.sealedAuthenticator && (await checkCode(platform, PEOPLE, checked, given.code));
  return platform.transact(async (transaction) => {
    const { tx } = transaction;
    // Checking a password is slow, so the credentials or the company's rule may have changed in the meantime.
    const user = await lockUser(tx, checked.id);
    if (!user || credentialsDigest(user) !== credentialsDigest(checked)) throw wrongCredentials();
    if (!secondFactor && (await accountOfUser(tx, user.id)).supplier.requiresSecondFactor) throw enrolmentRequired();
    const session = await openSignIn(transaction, user, admission);
    if (secondFactor !== 'recovery code' || user.recoveryCodeHashes.length >= MIN_RECOVERY_CODES) return session;
    const { recoveryCodes, recoveryCodeHashes } = newRecoveryCodes();
    await updateUser(transaction, user, { recoveryCodeHashes });
    return { ...session, recoveryCodes };
  });
}

export async function switchCountry(
  { db, transact }: Platform,
  caller: SupplierCaller,
  country: string,
): Promise<SessionUser> {
  const registrations = await registrationsOf(db, caller.supplierId);
  if (!acceptedCountries(registrations).includes(country)) {
    throw new ApiError(403, 'Only a country that has accepted your registration can be selected.', {
      reason: 'unsupported_country',
    });
  }
  const { user } = await accountOfUser(db, caller.userId);
  return transact(async (transaction) =>
    toSessionUser(transaction, user, { registrations, country }, await lockSignIn(transaction.tx, caller)),
  );
}
