import { and, eq } from 'drizzle-orm';
import type { z } from 'zod';
import type { Product } from '../../../contract/company.ts';
import { ApiError, found } from '../../../contract/errors.ts';
import { CANNOT_ACCEPT_DEACTIVATED, type registrationReviewRoutes } from '../../../contract/registration-review.ts';
import { COUNTRY_STATUS_LABELS } from '../../../contract/vocabulary.ts';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { refuseIfChanged } from '../../platform/revision.ts';
import type { Transaction } from '../../platform/transact.ts';
import { findFirstUser } from '../../sandbox/users.ts';
import { ownersAmong, type Supplier } from '../accounts/account.ts';
import { lockCompany } from '../accounts/lock-company.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { endPause } from '../conversation/pauses.ts';
import { findCountry } from '../site/countries.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { applicationRevision } from './application-revision.ts';
import { decisionMail, type Situation } from './decision-mail.ts';
import { registrationsOf } from './find-registrations.ts';
import { registrations } from './tables.ts';

async function situationOf(tx: Db, supplier: Supplier, country: string): Promise<Situation> {
  const others = (await registrationsOf(tx, supplier.id)).filter((other) => other.country !== country);
  return {
    country: await findCountry(tx, country),
    isDeactivated: supplier.deactivatedAt !== null,
    isAcceptedElsewhere: others.some(({ status }) => status === 'ACCEPTED'),
    isPendingElsewhere: others.some(({ status }) => status.startsWith('PENDING')),
    hasSandboxUser: (await findFirstUser(tx, supplier.id)) !== undefined,
  };
}

export function decideRegistration(
  { config, transact }: Platform,
  reviewer: StaffCaller,
  id: string,
  given: z.output<typeof registrationReviewRoutes.decide.body>,
): Promise<void> {
  return transact(async (transaction) => {
    const { tx, now, audit, publish } = transaction;
    const isThis = and(eq(registrations.id, id), withinCountriesOf(reviewer, registrations.country));
    const read = async () => found((await tx.select().from(registrations).where(isThis))[0], 'Registration');
    // A second decision, or a deactivation, waits for this lock. The registration is read again after the wait.
    const { supplier, people, contact } = found(await lockCompany(tx, (await read()).supplierId), 'Registration');
    const registration = await read();
    if (registration.status !== 'PENDING_APPROVAL') {
      throw new ApiError(
        409,
        `This registration is not waiting for a decision. Its status is: ${COUNTRY_STATUS_LABELS[registration.status]}.`,
      );
    }
    refuseIfChanged(given.revision, applicationRevision(registration, { supplier, user: contact }));
    if (given.status === 'ACCEPTED' && supplier.deactivatedAt)
      throw new ApiError(409, CANNOT_ACCEPT_DEACTIVATED, { reason: 'inactive_sws' });
    const outcome = {
      status: given.status,
      reason: given.status === 'ACCEPTED' ? null : (given.reason ?? 'general_rejection'),
      message: given.message ?? null,
    };
    const decision = { ...outcome, decidedBy: reviewer.name, decidedAt: now.toISOString() };
    await tx
      .update(registrations)
      .set({ ...outcome, decidedAt: now, decisions: [...registration.decisions, decision] })
      .where(isThis);
    await endPause(transaction, registration);
    const situation = await situationOf(tx, supplier, registration.country);
    for (const owner of ownersAmong(people))
      mailUser(transaction, owner, ...decisionMail(decision, situation, config.publicUrl));
    audit(reviewer.email, 'registration.decided', id, {
      country: registration.country,
      status: outcome.status,
      reason: outcome.reason,
    });
    publish('staff', 'registrations');
    publish(registration.supplierId, 'profile', 'activity');
  });
}

/** Only the demo uses this, for its sample supplier. */
export async function acceptUnreviewed(
  { tx, now }: Transaction,
  supplierId: string,
  country: string,
  software: Product[],
): Promise<void> {
  await tx
    .insert(registrations)
    .values({ supplierId, country, software, status: 'ACCEPTED', appliedAt: now, decidedAt: now });
}
