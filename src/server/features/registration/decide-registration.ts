import { and, eq } from 'drizzle-orm';
import type { Product } from '../../../contract/company.ts';
import { ApiError, found, type RejectionReason } from '../../../contract/errors.ts';
import type { PastDecision } from '../../../contract/registration-review.ts';
import { COUNTRY_STATUS_LABELS, REJECTION_REASON_LABELS } from '../../../contract/vocabulary.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Block } from '../../platform/mail/blocks.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { accountOfSupplier } from '../accounts/account.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { findCountry } from '../site/countries.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { registrations } from './tables.ts';

function decisionMail(
  { status, reason, message }: PastDecision,
  country: string,
  publicUrl: string,
): [string, Block[]] {
  const note: Block[] = message ? ['The reviewer wrote:', { quote: message }] : [];
  const signIn = { button: 'Sign in', url: `${publicUrl}/login` };
  if (status === 'ACCEPTED') {
    const next = 'Next, request your sandbox username in your profile.';
    return [
      `Your registration for ${country} was accepted`,
      [`You can now use the portal for ${country}.`, ...note, next, signIn],
    ];
  }
  const why =
    reason && reason !== 'general_rejection' ? ` Reason: ${REJECTION_REASON_LABELS[reason].toLowerCase()}.` : '';
  const nextStep: Block[] =
    status === 'REJECTED'
      ? [
          'You may apply again. If another country has accepted you, apply in your profile. Otherwise, register again with the same e-mail address and password.',
          { button: 'Register again', url: `${publicUrl}/register` },
        ]
      : ['This decision is final for this country. If you think this is a mistake, please contact support.'];
  return [
    `Your registration for ${country} was rejected`,
    [`Your registration for ${country} was not accepted.${why}`, ...note, ...nextStep],
  ];
}

export function decideRegistration(
  { config, transact }: Platform,
  reviewer: StaffCaller,
  id: string,
  given: { status: PastDecision['status']; reason?: RejectionReason | undefined; message?: string | undefined },
): Promise<void> {
  return transact(async (transaction) => {
    const { tx, now, audit, publish } = transaction;
    const isThis = and(eq(registrations.id, id), withinCountriesOf(reviewer, registrations.country));
    // If two reviewers decide at the same time, the second waits for this lock and then sees the first decision.
    const [row] = await tx.select().from(registrations).where(isThis).for('update');
    const registration = found(row, 'Registration');
    if (registration.status !== 'PENDING_APPROVAL') {
      throw new ApiError(
        409,
        `This registration is not waiting for a decision. Its status is: ${COUNTRY_STATUS_LABELS[registration.status]}.`,
      );
    }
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
    const { user } = await accountOfSupplier(tx, registration.supplierId);
    mailUser(
      transaction,
      user,
      ...decisionMail(decision, (await findCountry(tx, registration.country)).name, config.publicUrl),
    );
    audit(reviewer.email, 'registration.decided', id, {
      country: registration.country,
      status: outcome.status,
      reason: outcome.reason,
    });
    publish('staff', 'registrations');
    publish(registration.supplierId, 'profile');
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
