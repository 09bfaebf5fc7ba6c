import type { z } from 'zod';
import { testResult } from '../../../contract/call-log.ts';
import { ApiError } from '../../../contract/errors.ts';
import type { Protocol } from '../../../contract/protocol.ts';
import { GRADER_VERSION } from '../../../domain/baseline/grade.ts';
import type { Plan } from '../../../domain/baseline/plan.ts';
import { citedCalls, type RunGrading } from '../../../domain/checks/all-checks.ts';
import type { Db } from '../../platform/database/database.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import type { Platform } from '../../platform/platform.ts';
import { revisionOf } from '../../platform/revision.ts';
import { findCalls, toResults } from '../../sandbox/log/read-log.ts';
import { findSet, type PackSet } from '../../sandbox/packs/pack-sets.ts';
import type { Baseline, Submission } from './baseline.ts';
import { gradeBaseline } from './runs.ts';

export interface Run {
  plan: Plan;
  grading: RunGrading;
  /** The calls that the verdicts refer to. */
  calls: z.input<typeof testResult>[];
}

/** The file that is stored with a submission and never changes. A certificate signs its SHA-256. */
export interface Evidence extends Run {
  format: 1;
  graderVersion: number;
  supplier: string;
  productName: string;
  productVersion: string;
  country: string;
  submittedAt: string;
  protocol: Protocol | null;
  upload: { fileName: string; sha256: string } | null;
}

export async function readRun(
  platform: Platform,
  baseline: Baseline,
  withBodies: boolean,
): Promise<Run & { set: PackSet }> {
  const { db } = platform;
  const { supplierId, setId } = baseline;
  const set = await findSet(db, supplierId, ['BASELINE'], setId);
  const grading = await gradeBaseline(platform, baseline, set);
  const cited = citedCalls(grading);
  const results = await toResults(db, supplierId, await findCalls(db, supplierId, cited), withBodies);
  return { set, plan: set.plan ?? [], grading, calls: results.map((result) => testResult.encode(result)) };
}

/**
 * A run is graded before the transaction that uses its verdicts. This checks that the run has not changed since then.
 */
export async function assertSameRun(tx: Db, { supplierId, setId }: Baseline, graded: PackSet): Promise<void> {
  const { revision } = await findSet(tx, supplierId, ['BASELINE'], setId);
  if (setId !== graded.id || revision !== graded.revision)
    throw new ApiError(409, 'This baseline received new packs in the meantime. Check its verdicts, and try again.');
}

/** The grading names its calls, so it determines everything that a protocol takes from the log. */
export function revisionOfRun({ set, grading }: Run & { set: PackSet }): string {
  return revisionOf([set.id, grading]);
}

export function toEvidence(
  { productName, productVersion, country }: Baseline,
  { plan, grading, calls }: Run,
  given: Pick<Evidence, 'supplier' | 'submittedAt' | 'protocol' | 'upload'>,
): Evidence {
  return {
    format: 1,
    graderVersion: GRADER_VERSION,
    productName,
    productVersion,
    country,
    ...given,
    grading,
    plan,
    calls,
  };
}

export async function readEvidence(db: Db, { evidenceFileId }: Submission): Promise<Evidence> {
  return JSON.parse((await readFile(db, evidenceFileId)).toString());
}
