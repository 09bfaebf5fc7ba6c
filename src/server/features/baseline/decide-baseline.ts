import { isDeepStrictEqual } from 'node:util';
import { eq } from 'drizzle-orm';
import type { z } from 'zod';
import { SHOWN_STATUS_LABELS, type SubmissionDecision, shownStatus, type Waiver } from '../../../contract/baseline.ts';
import type { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import type { Approval } from '../../../contract/protocol.ts';
import { STAFF_ROLE_LABELS } from '../../../contract/vocabulary.ts';
import { describePlace, notWaivedParts, shortcomingsOf } from '../../../domain/checks/waivers.ts';
import { formatDate } from '../../../domain/time.ts';
import { only } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Block } from '../../platform/mail/blocks.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { peopleOf } from '../accounts/account.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { issueCertificate, loadSigningKeys, revokeCertificate } from '../certificates/certificates.ts';
import { type Country, findCountry } from '../site/countries.ts';
import { type Baseline, lockBaseline, reviewedBy, type Submission, submissionsOf, updateBaseline } from './baseline.ts';
import { type Evidence, readEvidence } from './evidence.ts';
import { submissions } from './tables.ts';
import { warningsOf } from './warnings.ts';

type DecisionRequest = z.output<typeof baselineReviewRoutes.decide.body>;
type RevocationRequest = z.output<typeof baselineReviewRoutes.revoke.body>;

interface Review {
  reviewer: StaffCaller;
  baseline: Baseline;
  submission: Submission;
  country: Country;
}

/** If two reviewers decide at the same time, the second waits for the lock and then sees the changed status. */
async function openReview(
  { tx }: Transaction,
  reviewer: StaffCaller,
  id: string,
  needed: Baseline['status'],
): Promise<Review> {
  const baseline = await lockBaseline(tx, reviewedBy(reviewer), id);
  if (baseline.status !== needed)
    throw new ApiError(
      409,
      `This is not possible in the baseline’s current status: ${SHOWN_STATUS_LABELS[shownStatus(baseline)]}.`,
    );
  return {
    reviewer,
    baseline,
    submission: only(await submissionsOf(tx, id)),
    country: await findCountry(tx, baseline.country),
  };
}

const SUBJECT_PHRASES = { CERTIFIED: 'is certified', DENIED: 'was not approved', REVOKED: 'has lost its certificate' };

async function recordDecision(
  transaction: Transaction,
  review: Review,
  outcome: SubmissionDecision['outcome'],
  message: string | undefined,
  blocks: Block[],
): Promise<void> {
  const { tx, now, audit } = transaction;
  const { reviewer, baseline, submission, country } = review;
  const decision = { outcome, message: message ?? null, decidedBy: reviewer.name, decidedAt: now.toISOString() };
  await tx
    .update(submissions)
    .set({ decisions: [...submission.decisions, decision] })
    .where(eq(submissions.id, submission.id));
  const subject = `${baseline.productName} ${baseline.productVersion} ${SUBJECT_PHRASES[outcome]} for ${country.name}`;
  const note: Block[] = message ? ['The reviewer wrote:', { quote: message }] : [];
  const people = await peopleOf(tx, baseline.supplierId);
  for (const person of people.filter(({ id, role }) => role === 'OWNER' || id === submission.submitterId))
    mailUser(transaction, person, subject, [
      `${reviewer.name} has ${outcome === 'REVOKED' ? 'revoked the certificate of' : 'decided on'} your baseline test.`,
      ...note,
      ...blocks,
    ]);
  transaction.publish(baseline.supplierId, 'activity');
  audit(reviewer.email, `baseline.${outcome.toLowerCase()}`, baseline.id, {
    submission: submission.number,
    country: country.code,
  });
}

async function returnToSupplier(
  transaction: Transaction,
  publicUrl: string,
  review: Review,
  outcome: 'DENIED' | 'REVOKED',
  message: string,
): Promise<void> {
  await updateBaseline(transaction, review.baseline, { status: 'CERTIFICATION_DENIED', certificateId: null });
  await recordDecision(transaction, review, outcome, message, [
    'You can fix this and submit again. You do not need to repeat the steps that have passed.',
    { button: 'Open Baseline Testing', url: `${publicUrl}/portal/baseline-testing` },
  ]);
}

function approvalOf({ name, title, role }: StaffCaller, now: Date, given: Approval = {}): Approval {
  return {
    printName: given.printName ?? name,
    title: given.title ?? title ?? undefined,
    role: given.role ?? STAFF_ROLE_LABELS[role],
    date: given.date ?? formatDate(now, 'UTC'),
    signature: given.signature ?? name,
  };
}

function accessBlocks({ iqeEndpoint, productionEndpoint, name }: Country): Block[] {
  const facts = Object.entries({
    'Integrated quality environment': iqeEndpoint,
    Production: productionEndpoint,
  }).filter((fact): fact is [string, string] => fact[1] !== null);
  return facts.length > 0
    ? [`These are the endpoints of ${name}:`, { facts }]
    : [`${name} has not published its endpoints here yet. Please ask support for them.`];
}

function assertNeedsNoReason(evidence: Evidence, waivers: Waiver[]): void {
  const shortcomings = shortcomingsOf(evidence.grading, warningsOf(evidence).unmet, waivers);
  if (shortcomings.length > 0)
    throw invalidInput({ message: `${shortcomings.join(' ')} To certify it, you must give a reason.` });
}

export async function decideBaseline(
  { config, keys, transact }: Platform,
  reviewer: StaffCaller,
  id: string,
  given: DecisionRequest,
): Promise<void> {
  const signingKeys = await loadSigningKeys(keys);
  await transact(async (transaction) => {
    const { tx, now } = transaction;
    const review = await openReview(transaction, reviewer, id, 'CERTIFICATION_REQUESTED');
    const { baseline, submission, country } = review;
    const { grading, evidenceSha256, waivers } = submission;
    if (given.submissionId && given.submissionId !== submission.id)
      throw new ApiError(409, 'The supplier has submitted again in the meantime. Please review the newest submission.');
    if (given.status === 'CERTIFICATION_DENIED') {
      if (!given.message)
        throw invalidInput({ message: 'A denial needs a message that tells the supplier what to fix.' });
      return returnToSupplier(transaction, config.publicUrl, review, 'DENIED', given.message);
    }
    if (
      given.waivers &&
      !isDeepStrictEqual(
        given.waivers,
        waivers.map(({ reason }) => reason),
      )
    )
      throw new ApiError(409, 'A colleague has just changed the waivers. Read them, and send your decision again.');
    const evidence = await readEvidence(tx, submission);
    if (!given.message) assertNeedsNoReason(evidence, waivers);
    const certificateId = await issueCertificate(transaction, signingKeys, config.publicUrl, baseline.supplierId, {
      supplier: evidence.supplier,
      productName: baseline.productName,
      productVersion: baseline.productVersion,
      country: country.code,
      countryName: country.name,
      testCases: grading.cases.map(({ testCase }) => testCase),
      verdict: grading.verdict,
      interfaceVersions: evidence.interfaceVersions,
      checks: grading.checks.map(({ check, verdict }) => ({ check, verdict })),
      requiredChecks: grading.checks.filter(({ required }) => required).map(({ check }) => check),
      ...(waivers.length > 0 && {
        waivers: waivers.map(({ testCase, step, reason }) => ({ testCase, step, reason })),
        notWaived: notWaivedParts(grading, waivers),
      }),
      evidenceSha256,
      demo: config.mode === 'demo',
    });
    await tx
      .update(submissions)
      .set({ approval: approvalOf(reviewer, now, given.approval) })
      .where(eq(submissions.id, submission.id));
    await updateBaseline(transaction, baseline, { status: 'CERTIFIED', certificateId });
    const link = { button: 'Open the certificate', url: `${config.publicUrl}/certificates/${certificateId}` };
    const waived = waivers.map(
      (waiver) => `The certificate says that ${describePlace(waiver)} was waived: “${waiver.reason}”`,
    );
    await recordDecision(transaction, review, 'CERTIFIED', given.message, [...waived, link, ...accessBlocks(country)]);
  });
}

export function revokeBaseline(
  { config, transact }: Platform,
  reviewer: StaffCaller,
  id: string,
  { message, certificateId }: RevocationRequest,
): Promise<void> {
  return transact(async (transaction) => {
    const review = await openReview(transaction, reviewer, id, 'CERTIFIED');
    if (certificateId && certificateId !== review.baseline.certificateId)
      throw new ApiError(
        409,
        'That certificate is already revoked, and a newer one was issued. Please review the newest submission.',
      );
    await revokeCertificate(transaction, review.baseline.certificateId as string);
    await returnToSupplier(transaction, config.publicUrl, review, 'REVOKED', message);
  });
}
