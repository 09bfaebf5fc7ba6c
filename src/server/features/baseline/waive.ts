import { eq } from 'drizzle-orm';
import type { z } from 'zod';
import type { Waiver } from '../../../contract/baseline.ts';
import type { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { isCheckName } from '../../../domain/checks/names.ts';
import { describePlace, isSamePlace, type Place, waivablePlaces } from '../../../domain/checks/waivers.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Transaction } from '../../platform/transact.ts';
import { type Baseline, lockBaseline, reviewedBy, type Submission, submissionsOf } from './baseline.ts';
import { assertHasPlace } from './places.ts';
import { findSubmission } from './submission-files.ts';
import { submissions } from './tables.ts';

interface OpenSubmission {
  baseline: Baseline;
  submission: Submission;
}

async function lockOpenSubmission({ tx }: Transaction, reviewer: StaffCaller, id: string): Promise<OpenSubmission> {
  const { baselineId } = await findSubmission(tx, reviewedBy(reviewer), id);
  const baseline = await lockBaseline(tx, reviewedBy(reviewer), baselineId);
  const [submission] = await submissionsOf(tx, baselineId);
  if (submission?.id !== id)
    throw new ApiError(409, 'The supplier has submitted again in the meantime. Please review the newest submission.');
  if (baseline.status !== 'CERTIFICATION_REQUESTED')
    throw new ApiError(409, 'This submission is not in review any more, so its waivers cannot be changed.');
  return { baseline, submission };
}

async function saveWaivers(
  { tx, publish }: Transaction,
  { baseline, submission }: OpenSubmission,
  waivers: Waiver[],
): Promise<void> {
  await tx.update(submissions).set({ waivers }).where(eq(submissions.id, submission.id));
  publish(baseline.supplierId, 'baselines', 'activity');
  publish('staff', 'baselines');
}

export async function waive(
  transaction: Transaction,
  reviewer: StaffCaller,
  submissionId: string,
  { reason, ...place }: z.output<typeof baselineReviewRoutes.waive.body>,
): Promise<void> {
  const open = await lockOpenSubmission(transaction, reviewer, submissionId);
  const { grading, waivers } = open.submission;
  assertHasPlace(grading, place.testCase, place.step);
  if (!place.step && !isCheckName(place.testCase))
    throw invalidInput({ step: 'Name the step that you want to waive.' });
  if (!waivablePlaces(grading, waivers).some((other) => isSamePlace(other, place)))
    throw new ApiError(409, `${describePlace(place)} has passed or is already waived.`);
  const waiver = { ...place, reason, waivedBy: reviewer.name, waivedAt: transaction.now.toISOString() };
  await saveWaivers(transaction, open, [...waivers, waiver]);
  const { id, country } = open.baseline;
  transaction.audit(reviewer.email, 'baseline.waived', id, { testCase: describePlace(place), country });
}

export async function withdrawWaiver(
  transaction: Transaction,
  reviewer: StaffCaller,
  submissionId: string,
  place: Place,
): Promise<void> {
  const open = await lockOpenSubmission(transaction, reviewer, submissionId);
  const kept = open.submission.waivers.filter((waiver) => !isSamePlace(waiver, place));
  if (kept.length === open.submission.waivers.length) throw new ApiError(409, `${describePlace(place)} is not waived.`);
  await saveWaivers(transaction, open, kept);
  const { id, country } = open.baseline;
  transaction.audit(reviewer.email, 'baseline.waiver-withdrawn', id, { testCase: describePlace(place), country });
}
