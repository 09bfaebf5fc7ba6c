import { and, eq } from 'drizzle-orm';
import { SECOND } from '../../../domain/time.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';
import { accountOfContact, toApplicant } from '../accounts/account.ts';
import { findCountry } from '../site/countries.ts';
import { mailReviewers } from '../staff/mail-reviewers.ts';
import { registrations } from './tables.ts';

export const fileRegistrationJob = defineJob<{ id: string }>('file-registration', Number.POSITIVE_INFINITY);

async function postToDocumentService(address: string, idempotencyKey: string, document: object): Promise<void> {
  const url = new URL(address);
  const headers = new Headers({ 'content-type': 'application/json', 'idempotency-key': idempotencyKey });
  // fetch refuses a URL that contains credentials, and its error message would reveal them.
  if (url.username)
    headers.set(
      'authorization',
      `Basic ${Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString('base64')}`,
    );
  Object.assign(url, { username: '', password: '' });
  const response = await fetch(url, {
    method: 'POST',
    headers,
    body: JSON.stringify(document),
    redirect: 'error',
    signal: AbortSignal.timeout(15 * SECOND),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`The document service answered ${response.status}.`);
}

/** Sends a confirmed registration to the document service, and then notifies its reviewers. */
export async function fileRegistration({ db, config, transact }: Platform, id: string): Promise<void> {
  const isWaiting = and(eq(registrations.id, id), eq(registrations.status, 'PENDING_SP_FETCH'));
  const [registration] = await db.select().from(registrations).where(isWaiting);
  if (!registration) return;
  const { supplierId, country, software, furtherRemarks, appliedAt, decisions } = registration;
  const applicant = toApplicant(await accountOfContact(db, supplierId));
  if (config.documentServiceUrl) {
    await postToDocumentService(config.documentServiceUrl, `${id}-${decisions.length}`, {
      id,
      country,
      software,
      furtherRemarks,
      appliedAt,
      ...applicant,
    });
  }
  const { name } = await findCountry(db, country);
  await transact(async (transaction) => {
    const moved = await transaction.tx
      .update(registrations)
      .set({ status: 'PENDING_APPROVAL' })
      .where(isWaiting)
      .returning();
    if (moved.length === 0) return;
    await mailReviewers(transaction, country, `A registration for ${name} is waiting for review`, [
      `${applicant.companyName} has applied${decisions.length > 0 ? ' again' : ''} to connect its software in ${name}.`,
      { button: 'Review the registration', url: `${config.publicUrl}/console/registrations/${id}` },
    ]);
    transaction.publish('staff', 'registrations');
    transaction.publish(supplierId, 'profile');
  });
}
