import { randomUUID } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import { ApiError, found } from '../../../contract/errors.ts';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import { after, DAY } from '../../../domain/time.ts';
import { anonymiseAudit } from '../../platform/database/anonymise-audit.ts';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller, SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Block } from '../../platform/mail/blocks.ts';
import type { Platform } from '../../platform/platform.ts';
import { auditTrail } from '../../platform/tables.ts';
import type { Transaction } from '../../platform/transact.ts';
import { closeSandboxAccount } from '../../sandbox/retention/erase-account.ts';
import { accountByPassword, wrongCredentials } from '../accounts/check-password.ts';
import { type Company, lockCompany, lockOwnCompany } from '../accounts/lock-company.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { findUnconfirmed, removeUser } from '../accounts/remove-account.ts';
import { isAbout } from '../activity/company-entries.ts';
import { removeBaselines } from '../baseline/remove-baselines.ts';
import { detachCertificates } from '../certificates/certificates.ts';
import { assertNotSample } from '../demo/sample-data.ts';
import { registrationsOf } from '../registration/find-registrations.ts';
import { removeRegistrations } from '../registration/remove-registrations.ts';
import { removeNoticeReceipts } from '../service-notices/receipts.ts';
import { askedBy, removeRequests } from '../support/own-requests.ts';
import { removeInvitations } from '../team/invitations.ts';
import { eraseSupplierJob } from './erase-supplier.ts';
import { forgetMail, ownAddresses, withoutStaff } from './own-addresses.ts';

/** This finds people who were removed earlier, too. */
async function formerActors(tx: Db, subjects: string[]): Promise<string[]> {
  const rows = await tx.selectDistinct({ actor: auditTrail.actor }).from(auditTrail).where(isAbout(subjects));
  return withoutStaff(
    tx,
    rows.map(({ actor }) => actor).filter((actor) => actor.includes('@')),
  );
}

/** Mail to staff and entries of the audit trail can still be about such a baseline. */
async function discardedBaselines(tx: Db, supplierId: string): Promise<string[]> {
  const isDiscarding = and(eq(auditTrail.subject, supplierId), eq(auditTrail.action, 'baseline.discarded'));
  const rows = await tx.select({ details: auditTrail.details }).from(auditTrail).where(isDiscarding);
  return rows.flatMap(({ details }) => (typeof details.id === 'string' ? details.id : []));
}

/**
 * Removes the supplier's access and everything that staff could act on. A job deletes the large data later.
 * `actor` is left out when the supplier deletes its own account. Returns the ids of the certificates, which are kept.
 */
async function closeAccount(
  { jobKey }: Platform,
  transaction: Transaction,
  { supplier, people }: Company,
  { action, actor }: { action: string; actor?: string | undefined },
): Promise<string[]> {
  const { tx, audit, enqueue, publish } = transaction;
  const addresses: string[] = [];
  for (const person of people) addresses.push(...(await ownAddresses(tx, person)));
  const sandboxUserIds = await closeSandboxAccount(tx, supplier.id);
  const baselines = await removeBaselines(tx, supplier.id);
  const certificateIds = await detachCertificates(tx, supplier.id);
  const requests = await removeRequests(tx, askedBy(supplier.id, people));
  await removeNoticeReceipts(tx, supplier.id);
  const cases = [
    ...baselines.ids,
    ...(await discardedBaselines(tx, supplier.id)),
    ...(await removeRegistrations(tx, supplier.id)),
    ...requests.references,
  ];
  await removeInvitations(tx, supplier.id);
  for (const person of people) await removeUser(tx, person);

  // Mail to staff about this supplier is found by the link to its case.
  const mailboxes = await forgetMail(tx, jobKey, { addresses, mentions: cases });
  const alias = `deleted supplier ${randomUUID().slice(0, 8)}`;
  const subjects = [supplier.id, ...cases, ...certificateIds];
  await anonymiseAudit(tx, alias, {
    subjects: [...subjects, ...mailboxes],
    actors: [...addresses, ...(await formerActors(tx, subjects)), ...sandboxUserIds],
  });
  audit(actor ?? alias, action, alias, { certificates: certificateIds });

  enqueue(eraseSupplierJob, { supplierId: supplier.id, fileIds: [...baselines.fileIds, ...requests.fileIds] });
  publish(supplier.id, 'profile', 'team');
  publish('staff', 'registrations', 'baselines', 'support', 'suppliers', 'notices');
  return certificateIds;
}

function certificateBlocks(publicUrl: string, ids: string[]): Block[] {
  if (ids.length === 0) return [];
  return [
    'Your certificates name your company and no person. They are no longer in the public list, but anyone who has the link can still check them:',
    ...ids.map((id, index) => ({ link: `Certificate ${index + 1}`, url: `${publicUrl}/certificates/${id}` })),
  ];
}

export function deleteCompany(
  platform: Platform,
  supplierId: string,
  caller: SupplierCaller | StaffCaller,
): Promise<void> {
  const { config, transact } = platform;
  const isByStaff = 'staffId' in caller;
  return transact(async (transaction) => {
    const { tx } = transaction;
    const company = isByStaff
      ? found(await lockCompany(tx, supplierId), 'Supplier')
      : await lockOwnCompany(tx, caller, 'manage');
    for (const person of company.people)
      assertNotSample(config, person, 'To try a deletion, register another supplier.');
    const reason = { action: 'supplier.deleted', actor: isByStaff ? caller.email : undefined };
    const certificateIds = await closeAccount(platform, transaction, company, reason);
    for (const person of company.people) {
      const byOther = `${isByStaff ? 'An administrator' : 'An owner of your company'} has deleted your account.`;
      const isOwnWish = !isByStaff && caller.userId === person.id;
      mailUser(transaction, person, 'Your account was deleted', [
        `${isOwnWish ? 'We have deleted your account, as you asked.' : byOther} The company’s sign-ins, API tokens and sandbox access have ended, and its data is being removed. This cannot be undone.`,
        ...certificateBlocks(config.publicUrl, certificateIds),
        'You can register again with this address at any time.',
      ]);
    }
  });
}

/** For someone who cannot sign in. A permanent rejection must stay, so it cannot be withdrawn. */
export async function withdrawRegistration(
  platform: Platform,
  given: { email: string; password: string },
  ip: string,
): Promise<void> {
  const account = await accountByPassword(platform, given, ip);
  if (!account) throw wrongCredentials();
  const supplierId = account.supplier.id;
  await platform.transact(async (transaction) => {
    const company = await lockOwnCompany(transaction.tx, { supplierId, userId: account.user.id }, 'manage');
    const statuses = (await registrationsOf(transaction.tx, supplierId)).map(({ status }) => status);
    if (statuses.includes('ACCEPTED'))
      throw new ApiError(409, 'A country has accepted this registration. Sign in to delete the company.');
    if (statuses.includes('REJECTED_PERMANENTLY') || company.supplier.deactivatedAt)
      throw new ApiError(409, 'Only an administrator can delete this registration. Please contact support.');
    await closeAccount(platform, transaction, company, { action: 'supplier.withdrawn' });
  });
}

/** No mail is sent, because the applicant never proved that the address is theirs. */
export async function sweepUnconfirmed(platform: Platform, stopping: AbortSignal): Promise<void> {
  const { clock, db, transact } = platform;
  for (const supplierId of await findUnconfirmed(db, after(clock(), -KEPT_DAYS.unconfirmedAccount * DAY))) {
    stopping.throwIfAborted();
    await transact(async (transaction) => {
      const company = await lockCompany(transaction.tx, supplierId);
      if (company?.people.every(({ confirmedAt }) => !confirmedAt))
        await closeAccount(platform, transaction, company, { action: 'supplier.expired', actor: 'retention' });
    });
  }
}
