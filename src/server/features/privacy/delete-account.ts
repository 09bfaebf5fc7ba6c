import { randomUUID } from 'node:crypto';
import { inArray } from 'drizzle-orm';
import { ApiError, found } from '../../../contract/errors.ts';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import { after, DAY } from '../../../domain/time.ts';
import { anonymiseAudit } from '../../platform/database/anonymise-audit.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Block } from '../../platform/mail/blocks.ts';
import { withdrawMail } from '../../platform/mail/withdraw-mail.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { closeSandboxAccount } from '../../sandbox/retention/erase-account.ts';
import type { Account } from '../accounts/account.ts';
import { lockSupplier } from '../accounts/lock-account.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { findUnconfirmed, removeUser } from '../accounts/remove-account.ts';
import { users } from '../accounts/tables.ts';
import { removeBaselines } from '../baseline/remove-baselines.ts';
import { detachCertificates } from '../certificates/certificates.ts';
import { removeFromInbox } from '../demo/inbox.ts';
import { SAMPLE_EMAILS } from '../demo/sample-data.ts';
import { removeRegistrations } from '../registration/remove-registrations.ts';
import { readSetting } from '../site/settings.ts';
import { removeRequests } from '../support/own-requests.ts';
import { eraseSupplierJob } from './erase-supplier.ts';
import { ownAddresses } from './own-addresses.ts';

async function addressesWithoutUser(tx: Db, addresses: string[]): Promise<string[]> {
  const held = await tx.select({ email: users.email }).from(users).where(inArray(users.email, addresses));
  return addresses.filter((address) => !held.some(({ email }) => email === address));
}

/**
 * Removes the supplier's access and everything that staff could act on. A job deletes the large data later.
 * `actor` is left out when the supplier deletes its own account. Returns the ids of the certificates, which are kept.
 */
async function closeAccount(
  { jobKey }: Platform,
  transaction: Transaction,
  { user, supplier }: Account,
  { action, actor }: { action: string; actor?: string | undefined },
): Promise<string[]> {
  const { tx, audit, enqueue, publish } = transaction;
  const addresses = await ownAddresses(tx, user);
  const sandboxUserIds = await closeSandboxAccount(tx, supplier.id);
  const baselines = await removeBaselines(tx, supplier.id);
  const certificateIds = await detachCertificates(tx, supplier.id);
  const cases = [
    ...baselines.ids,
    ...(await removeRegistrations(tx, supplier.id)),
    ...(await removeRequests(tx, user)),
  ];
  await removeUser(tx, user);

  // Mail to the support address is kept, because anyone can claim that address as their own.
  // Mail to staff about this supplier is found by the link to its case.
  const desk = await readSetting(tx, 'support');
  const mailboxes = (await addressesWithoutUser(tx, addresses)).filter((address) => address !== desk?.email);
  const mail = { addresses: mailboxes, mentions: cases };
  await withdrawMail(tx, jobKey, mail);
  await removeFromInbox(tx, mail);
  const alias = `deleted supplier ${randomUUID().slice(0, 8)}`;
  await anonymiseAudit(tx, alias, {
    subjects: [supplier.id, ...cases, ...certificateIds, ...mailboxes],
    actors: [...addresses, ...sandboxUserIds],
  });
  audit(actor ?? alias, action, alias, { certificates: certificateIds });

  enqueue(eraseSupplierJob, { supplierId: supplier.id, fileIds: baselines.fileIds });
  publish(supplier.id, 'profile');
  publish('staff', 'registrations', 'baselines', 'support');
  return certificateIds;
}

function certificateBlocks(publicUrl: string, ids: string[]): Block[] {
  if (ids.length === 0) return [];
  return [
    'Your certificates name your company and no person. They are no longer in the public list, but anyone who has the link can still check them:',
    ...ids.map((id, index) => ({ link: `Certificate ${index + 1}`, url: `${publicUrl}/certificates/${id}` })),
  ];
}

/** `administrator` is left out when the supplier deletes its own account. */
export function deleteAccount(platform: Platform, supplierId: string, administrator?: string): Promise<void> {
  const { config, transact } = platform;
  return transact(async (transaction) => {
    const account = found(await lockSupplier(transaction.tx, supplierId), 'Supplier');
    if (config.mode === 'demo' && account.user.email === SAMPLE_EMAILS.supplier)
      throw new ApiError(409, 'The demo needs its sample supplier. To try a deletion, register another supplier.');
    const reason = { action: 'supplier.deleted', actor: administrator };
    const certificateIds = await closeAccount(platform, transaction, account, reason);
    mailUser(transaction, account.user, 'Your account was deleted', [
      `${administrator ? 'An administrator has deleted your account.' : 'We have deleted your account, as you asked.'} Its sign-ins, API tokens and sandbox access have ended, and its data is being removed. This cannot be undone.`,
      ...certificateBlocks(config.publicUrl, certificateIds),
      'You can register again with this address at any time.',
    ]);
  });
}

/** No mail is sent, because the applicant never proved that the address is theirs. */
export async function sweepUnconfirmed(platform: Platform, stopping: AbortSignal): Promise<void> {
  const { clock, db, transact } = platform;
  for (const supplierId of await findUnconfirmed(db, after(clock(), -KEPT_DAYS.unconfirmedAccount * DAY))) {
    stopping.throwIfAborted();
    await transact(async (transaction) => {
      const account = await lockSupplier(transaction.tx, supplierId);
      if (account && !account.user.confirmedAt)
        await closeAccount(platform, transaction, account, { action: 'supplier.expired', actor: 'retention' });
    });
  }
}
