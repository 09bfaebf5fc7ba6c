import { eq, sql } from 'drizzle-orm';
import type { CountryApplication, Registration } from '../../../contract/application.ts';
import { ApiError } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { hashAcceptablePassword } from '../accounts/acceptable-password.ts';
import { type Account, accountByEmail, accountOfUser } from '../accounts/account.ts';
import { accountByPassword } from '../accounts/check-password.ts';
import { accountExists, createAccount, replaceAccountDetails, updateCompanyDetails } from '../accounts/save-account.ts';
import { listCountries } from '../site/countries.ts';
import { isRegistrationOpen } from '../site/legal-texts.ts';
import { mailConfirmationLink } from './confirm.ts';
import { fileRegistrationJob } from './file-registration.ts';
import { type CountryRegistration, registrationsOf } from './find-registrations.ts';
import { registrations } from './tables.ts';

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
async function openReviews(
  transaction: Transaction,
  { user }: Account,
  application: CountryApplication,
): Promise<void> {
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
  publish(supplierId, 'profile');
  publish('staff', 'registrations');
}

/** Lets a rejected supplier apply again. Such a supplier cannot sign in, and so cannot apply from its profile. */
async function registerAgain(platform: Platform, { supplier }: Account, form: Registration, ip: string): Promise<void> {
  const account = await accountByPassword(platform, form, ip);
  const statuses = (await registrationsOf(platform.db, supplier.id)).map(({ status }) => status);
  const isRejectedAndNotAccepted =
    !statuses.includes('ACCEPTED') && statuses.some((status) => status.startsWith('REJECTED'));
  if (!account || !isRejectedAndNotAccepted || supplier.deactivatedAt) throw accountExists();
  await platform.transact(async (transaction) => {
    await openReviews(transaction, account, form);
    await replaceAccountDetails(transaction, account, form);
  });
}

export async function register(
  platform: Platform,
  form: Registration,
  ip: string,
): Promise<{ confirmationNeeded: boolean }> {
  const { db, config, transact } = platform;
  if (!(await isRegistrationOpen(db))) {
    throw new ApiError(403, 'Registration is closed until the operator has published its legal texts.', {
      reason: 'registration_closed',
    });
  }
  await assertOffered(db, form);
  const existing = await accountByEmail(db, form.email);
  if (existing) {
    await registerAgain(platform, existing, form, ip);
    return { confirmationNeeded: false };
  }
  const passwordHash = await hashAcceptablePassword(form.password);
  await transact(async (transaction) => {
    const account = await createAccount(transaction, form, passwordHash);
    await openReviews(transaction, account, form);
    await mailConfirmationLink(transaction, config, account.user);
  });
  return { confirmationNeeded: true };
}

export async function applyForCountries(
  { db, transact }: Platform,
  caller: SupplierCaller,
  application: CountryApplication,
): Promise<void> {
  await assertOffered(db, application);
  await transact(async (transaction) => {
    const account = await accountOfUser(transaction.tx, caller.userId);
    const { website, softwareCountrySupplements } = application;
    await openReviews(transaction, account, application);
    await updateCompanyDetails(transaction, account, {
      website,
      ...(softwareCountrySupplements?.nhsId && { softwareCountrySupplements }),
    });
  });
}
