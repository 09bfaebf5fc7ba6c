import { eq, sql } from 'drizzle-orm';
import type { z } from 'zod';
import type { CountryApplication, Registration } from '../../../contract/application.ts';
import { ApiError } from '../../../contract/errors.ts';
import { type applicationRoutes, COMPANY_SEEMS_TO_EXIST, HOW_TO_BE_INVITED } from '../../../contract/registration.ts';
import { may } from '../../../contract/roles.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { hashAcceptablePassword } from '../accounts/acceptable-password.ts';
import { type Account, accountByEmail, toApplicant, type User } from '../accounts/account.ts';
import { accountByPassword, wrongCredentials } from '../accounts/check-password.ts';
import { lockOwnCompany } from '../accounts/lock-company.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import {
  accountExists,
  companyOf,
  consentOf,
  createAccount,
  updateSupplier,
  updateUser,
} from '../accounts/save-account.ts';
import { listCountries } from '../site/countries.ts';
import { isRegistrationOpen } from '../site/legal-texts.ts';
import { mailConfirmationLink } from './confirm.ts';
import { seemsToExist } from './duplicate-signs.ts';
import { fileRegistrationJob } from './file-registration.ts';
import { type CountryRegistration, registrationsOf } from './find-registrations.ts';
import { registrations } from './tables.ts';
import { trackChanges } from './track-changes.ts';

/** Returns an error message for each product whose country has a problem. The key is the path of the country field. */
function countryErrors(
  { software }: CountryApplication,
  problemOf: (country: string) => string | undefined,
): Record<string, string> | undefined {
  const entries = software
    .map(({ country }, index) => [`software.${index}.country`, problemOf(country)])
    .filter(([, problem]) => problem);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

async function assertOffered(db: Db, application: CountryApplication): Promise<void> {
  const offered = (await listCountries(db)).filter((country) => country.offered).map(({ code }) => code);
  const fields = countryErrors(application, (country) =>
    offered.includes(country) ? undefined : 'Country unsupported',
  );
  if (fields) throw new ApiError(400, ['Country unsupported'], { reason: 'unsupported_country', fields });
}

function whyCannotApplyAgain(registration: CountryRegistration | undefined): string | undefined {
  if (!registration || registration.status === 'REJECTED') return undefined;
  if (registration.status === 'REJECTED_PERMANENTLY')
    return `${registration.countryName} has rejected this registration permanently. Choose another country, or contact support.`;
  return registration.status === 'ACCEPTED'
    ? `${registration.countryName} has already accepted your registration.`
    : `Your application to ${registration.countryName} is still in review.`;
}

/** Opens a review for each country in the application. A rejected registration is opened again. */
async function openReviews(transaction: Transaction, user: User, application: CountryApplication): Promise<void> {
  const { tx, now, enqueue, publish } = transaction;
  const { supplierId } = user;
  const status = user.confirmedAt ? 'PENDING_SP_FETCH' : 'PENDING_EMAIL_CONFIRMATION';
  for (const country of new Set(application.software.map((product) => product.country))) {
    const software = application.software.filter((product) => product.country === country);
    const newReview = {
      status,
      software,
      furtherRemarks: application.furtherRemarks ?? null,
      appliedAt: now,
      reason: null,
      message: null,
      decidedAt: null,
    } as const;
    const [opened] = await tx
      .insert(registrations)
      .values({ ...newReview, supplierId, country })
      .onConflictDoUpdate({
        target: [registrations.supplierId, registrations.country],
        set: {
          ...newReview,
          decisions: sql`jsonb_set(${registrations.decisions}, '{-1,appliedAt}', to_jsonb(${registrations.appliedAt}))`,
        },
        setWhere: eq(registrations.status, 'REJECTED'),
      })
      .returning();
    if (!opened) {
      const problem = whyCannotApplyAgain(
        (await registrationsOf(tx, supplierId)).find((registration) => registration.country === country),
      );
      throw new ApiError(409, problem ?? 'Please try again.', {
        fields: countryErrors(application, (code) => (code === country ? problem : undefined)),
      });
    }
    if (user.confirmedAt) enqueue(fileRegistrationJob, { id: opened.id });
  }
  const countries = [...new Set(application.software.map(({ country }) => country))];
  recordActivity(transaction, user, 'registration.applied', { countries });
  publish(supplierId, 'profile');
  publish('staff', 'registrations');
}

/** A rejected supplier cannot sign in, and so cannot apply from its profile. */
function mustRegisterAgain({ user, supplier }: Account, known: CountryRegistration[]): boolean {
  const statuses = known.map(({ status }) => status);
  const isRejected = !statuses.includes('ACCEPTED') && statuses.some((status) => status.startsWith('REJECTED'));
  return isRejected && may(user.role, 'manage') && !supplier.deactivatedAt;
}

export async function rejectedApplication(
  platform: Platform,
  given: { email: string; password: string },
  ip: string,
): Promise<z.output<typeof applicationRoutes.rejectedApplication.response>> {
  const account = await accountByPassword(platform, given, ip);
  if (!account) throw wrongCredentials();
  const known = await registrationsOf(platform.db, account.supplier.id);
  if (!mustRegisterAgain(account, known))
    throw new ApiError(409, 'This account has no rejected registration to correct here. Sign in to see its state.');
  const rejected = known.filter(({ status }) => status === 'REJECTED');
  // After a permanent rejection, the same products may still apply for another country.
  const forAnotherCountry = known[0]?.software.map((product) => ({ ...product, country: '' })) ?? [];
  return {
    ...toApplicant(account),
    software: rejected.length > 0 ? rejected.flatMap(({ software }) => software) : forAnotherCountry,
    furtherRemarks: rejected[0]?.furtherRemarks ?? undefined,
    activateNewsletter: account.user.newsletter,
    stillInReview: known.filter(({ status }) => status.startsWith('PENDING')).map(({ countryName }) => countryName),
  };
}

async function registerAgain(platform: Platform, form: Registration, ip: string): Promise<void> {
  const account = await accountByPassword(platform, form, ip);
  if (!account) throw accountExists();
  await platform.transact(async (transaction) => {
    const caller = { supplierId: account.supplier.id, userId: account.user.id };
    const { supplier, self } = await lockOwnCompany(transaction.tx, caller, 'read');
    await trackChanges(transaction, platform.config.publicUrl, self, async (before) => {
      if (!mustRegisterAgain({ user: self, supplier }, before.registrations)) throw accountExists();
      const { salutation, firstName, lastName } = form;
      await openReviews(transaction, self, form);
      await updateSupplier(transaction, supplier.id, companyOf(form));
      await updateUser(transaction, self, { salutation, firstName, lastName, ...(await consentOf(transaction, form)) });
    });
  });
}

export async function register(
  platform: Platform,
  form: Registration,
  ip: string,
): Promise<z.output<typeof applicationRoutes.register.response>> {
  const { db, config, transact } = platform;
  if (!(await isRegistrationOpen(db))) {
    throw new ApiError(403, 'Registration is closed until the operator has published its legal texts.', {
      reason: 'registration_closed',
    });
  }
  await assertOffered(db, form);
  if (await accountByEmail(db, form.email)) {
    await registerAgain(platform, form, ip);
    return { confirmationNeeded: false };
  }
  const passwordHash = await hashAcceptablePassword(form.password);
  const notice = (await seemsToExist(db, form)) ? COMPANY_SEEMS_TO_EXIST : undefined;
  await transact(async (transaction) => {
    const { user } = await createAccount(transaction, form, passwordHash);
    await openReviews(transaction, user, form);
    await mailConfirmationLink(transaction, config, user, notice ? [notice, HOW_TO_BE_INVITED] : []);
  });
  return { confirmationNeeded: true, notice };
}

export async function applyForCountries(
  { config, db, transact }: Platform,
  caller: SupplierCaller,
  application: CountryApplication,
): Promise<void> {
  await assertOffered(db, application);
  await transact(async (transaction) => {
    const { supplier, self } = await lockOwnCompany(transaction.tx, caller, 'manage');
    const { website, softwareCountrySupplements } = application;
    const given = {
      ...(website && { website }),
      ...(softwareCountrySupplements?.nhsId && { softwareCountrySupplements }),
    };
    await trackChanges(transaction, config.publicUrl, caller, async () => {
      await openReviews(transaction, self, application);
      await updateSupplier(transaction, supplier.id, { details: { ...supplier.details, ...given } });
    });
  });
}
