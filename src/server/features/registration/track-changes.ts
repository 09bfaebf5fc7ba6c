// A company's details are shared by all its registrations, so no change to them may be silent.
import { and, desc, eq, isNull, or } from 'drizzle-orm';
import { companyFacts, listProducts } from '../../../contract/company-facts.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Block } from '../../platform/mail/blocks.ts';
import { revisionOf } from '../../platform/revision.ts';
import type { Transaction } from '../../platform/transact.ts';
import { type Account, accountOfContact, toApplicant } from '../accounts/account.ts';
import { type Actor, recordActivity } from '../accounts/record-activity.ts';
import { mailReviewers } from '../staff/mail-reviewers.ts';
import { type CountryRegistration, registrationsOf } from './find-registrations.ts';
import { companyChanges } from './tables.ts';

type Change = Pick<typeof companyChanges.$inferSelect, 'country' | 'label' | 'before' | 'after'>;

interface Snapshot {
  contact: Account;
  registrations: CountryRegistration[];
}

const MAX_SHOWN = 100;

export async function readCompany(db: Db, supplierId: string): Promise<Snapshot> {
  return { contact: await accountOfContact(db, supplierId), registrations: await registrationsOf(db, supplierId) };
}

export function companyRevision({ contact, registrations }: Snapshot): string {
  return revisionOf([companyFacts(toApplicant(contact)), registrations.map(({ software }) => listProducts(software))]);
}

function compare(old: Snapshot, current: Snapshot): Change[] {
  const oldFacts = companyFacts(toApplicant(old.contact));
  const ofCompany = Object.entries(companyFacts(toApplicant(current.contact))).map(([label, after = '']) => ({
    country: null,
    label,
    before: oldFacts[label] ?? '',
    after,
  }));
  const ofCountries = old.registrations.map(({ country, software }) => ({
    country,
    label: 'Software',
    before: listProducts(software),
    after: listProducts(current.registrations.find((other) => other.country === country)?.software ?? []),
  }));
  return [...ofCompany, ...ofCountries].filter(({ before, after }) => before !== after);
}

/** A reviewer who has yet to decide hears of every change, and one who has accepted only of a new name. */
async function tellReviewers(
  transaction: Transaction,
  publicUrl: string,
  { contact, registrations }: Snapshot,
  changes: Change[],
): Promise<void> {
  const renaming = changes.find(({ label }) => label === 'Company');
  for (const { id, country, countryName, status } of registrations) {
    const labels = changes.filter((change) => [null, country].includes(change.country)).map(({ label }) => label);
    const link: Block = { button: 'See what has changed', url: `${publicUrl}/console/registrations/${id}` };
    if (status === 'PENDING_APPROVAL' && labels.length > 0)
      await mailReviewers(transaction, country, `A waiting registration for ${countryName} has changed`, [
        `${contact.supplier.companyName} has changed these details: ${labels.join(', ')}.`,
        link,
      ]);
    if (status === 'ACCEPTED' && renaming)
      await mailReviewers(transaction, country, `A supplier for ${countryName} has changed its name`, [
        `${renaming.before} is now called ${renaming.after}. Its certificates keep the name that was signed.`,
        link,
      ]);
  }
}

/** Runs `work`, and records what it changed in the company's details and products. The caller holds the company's lock. */
export async function trackChanges(
  transaction: Transaction,
  publicUrl: string,
  actor: Actor,
  work: (before: Snapshot) => Promise<void>,
): Promise<void> {
  const { tx, now, publish } = transaction;
  const { supplierId } = actor;
  const before = await readCompany(tx, supplierId);
  await work(before);
  const changes = compare(before, await readCompany(tx, supplierId));
  if (changes.length === 0) return;
  await tx.insert(companyChanges).values(changes.map((change) => ({ ...change, supplierId, at: now })));
  await tellReviewers(transaction, publicUrl, before, changes);
  recordActivity(transaction, actor, 'company.changed', { fields: [...new Set(changes.map(({ label }) => label))] });
  publish(supplierId, 'profile', 'team');
  publish('staff', 'registrations', 'baselines');
}

export function changesSeenBy(
  db: Db,
  supplierId: string,
  country: string,
): Promise<(typeof companyChanges.$inferSelect)[]> {
  const isVisible = or(isNull(companyChanges.country), eq(companyChanges.country, country));
  return db
    .select()
    .from(companyChanges)
    .where(and(eq(companyChanges.supplierId, supplierId), isVisible))
    .orderBy(desc(companyChanges.id))
    .limit(MAX_SHOWN);
}
