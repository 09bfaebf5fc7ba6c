import { publicPlans } from '../../../domain/checks/all-checks.ts';
import type { Platform } from '../../platform/platform.ts';
import type { PackSet } from '../../sandbox/packs/pack-sets.ts';
import { isInReviewOrCertified, submissionsOf } from './baseline.ts';
import { type Run, readEvidence } from './evidence.ts';
import { baselinesOfRun, gradeRun } from './runs.ts';

/**
 * A run's steps and verdicts, as the baseline of `country` has them. They come from the current log, unless that
 * baseline is submitted and another country can go on with the run or has changed it.
 */
export async function showRun(
  platform: Platform,
  set: PackSet,
  country: string,
  wantsCurrent = false,
): Promise<Pick<Run, 'plan' | 'checks' | 'grading'>> {
  const { db } = platform;
  const sharing = set.kind === 'PRACTICE' ? [] : await baselinesOfRun(db, set);
  const own = sharing.find((baseline) => baseline.country === country);
  const [submitted] = own && isInReviewOrCertified(own) && !wantsCurrent ? await submissionsOf(db, own.id) : [];
  if (submitted && (sharing.length > 1 || submitted.setRevision !== set.revision)) return readEvidence(db, submitted);
  const checks = own?.requirements === null ? null : set.checks;
  return { plan: set.plan ?? [], checks: publicPlans(checks), grading: await gradeRun(platform, set, country) };
}
