import { isDeepStrictEqual } from 'node:util';
import { publicPlans } from '../../../domain/checks/all-checks.ts';
import { CHECKS } from '../../../domain/checks/names.ts';
import type { Platform } from '../../platform/platform.ts';
import type { PackSet } from '../../sandbox/packs/pack-sets.ts';
import { isInReviewOrCertified, submissionsOf } from './baseline.ts';
import { type Run, readEvidence } from './evidence.ts';
import { baselinesOfRun, gradeRun } from './runs.ts';

type ShownRun = Pick<Run, 'plan' | 'checks' | 'grading'>;

function packsOf({ plan, checks }: Omit<ShownRun, 'grading'>): unknown {
  return [plan, CHECKS.map((check) => checks[check]?.attempt)];
}

/**
 * A run's steps and verdicts, as the baseline of `country` has them. They come from the current log, unless that
 * baseline is submitted, and another country shares the run or has given it new packs.
 */
export async function showRun(
  platform: Platform,
  set: PackSet,
  country: string,
  wantsCurrent = false,
): Promise<ShownRun> {
  const { db } = platform;
  const sharing = set.kind === 'PRACTICE' ? [] : await baselinesOfRun(db, set);
  const own = sharing.find((baseline) => baseline.country === country);
  const [submitted] = own && isInReviewOrCertified(own) && !wantsCurrent ? await submissionsOf(db, own.id) : [];
  const isShared = sharing.length > 1;
  const current = { plan: set.plan ?? [], checks: publicPlans(own?.requirements === null ? null : set.checks) };
  if (submitted && (isShared || submitted.setRevision !== set.revision)) {
    const evidence = await readEvidence(db, submitted);
    if (isShared || !isDeepStrictEqual(packsOf(evidence), packsOf(current))) return evidence;
  }
  return { ...current, grading: await gradeRun(platform, set, country) };
}
