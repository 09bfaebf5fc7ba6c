import type { z } from 'zod';
import { testResult } from '../../../contract/call-log.ts';
import { ApiError } from '../../../contract/errors.ts';
import type { CountryAnswer, Protocol } from '../../../contract/protocol.ts';
import { interfaceVersionsOf } from '../../../domain/baseline/disagreements.ts';
import { GRADER_VERSION } from '../../../domain/baseline/grade.ts';
import type { Plan } from '../../../domain/baseline/plan.ts';
import { citedCalls, type PublicPlans, publicPlans, type RunGrading } from '../../../domain/checks/all-checks.ts';
import type { Requirements } from '../../../domain/checks/requirements.ts';
import type { Db } from '../../platform/database/database.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import type { Platform } from '../../platform/platform.ts';
import { revisionOf } from '../../platform/revision.ts';
import { findCalls, toResults } from '../../sandbox/log/read-log.ts';
import { findSet, type PackSet } from '../../sandbox/packs/pack-sets.ts';
import type { Baseline, Submission } from './baseline.ts';
import { gradeBaseline } from './runs.ts';
import type { Screenshot } from './screenshots.ts';

export interface Run {
  plan: Plan;
  checks: PublicPlans;
  /** Null for a baseline from before the checks. */
  requirements: Requirements | null;
  grading: RunGrading;
  /** The calls that the verdicts cite. Like the log, they hide the answers of packs that are not reported yet. */
  calls: z.input<typeof testResult>[];
  /** The versions that these calls used. */
  interfaceVersions: string[];
}

type FrozenScreenshot = Pick<Screenshot, 'testCase' | 'step' | 'sha256' | 'type' | 'size' | 'scanLabels'>;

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
  upload: { fileName: string; sha256: string; answers?: CountryAnswer[] } | null;
  screenshots: FrozenScreenshot[];
}

export async function readRun(
  platform: Platform,
  baseline: Baseline,
  withBodies: boolean,
): Promise<Run & { set: PackSet }> {
  const { db } = platform;
  const { supplierId, setId, requirements } = baseline;
  const set = await findSet(db, supplierId, ['BASELINE'], setId);
  const grading = await gradeBaseline(platform, baseline, set);
  const cited = await findCalls(db, supplierId, citedCalls(grading));
  const calls = (await toResults(db, supplierId, cited, withBodies)).map((result) => testResult.encode(result));
  return {
    set,
    plan: set.plan ?? [],
    checks: publicPlans(requirements && set.checks),
    requirements,
    grading,
    calls,
    interfaceVersions: interfaceVersionsOf(calls),
  };
}

/**
 * A run is graded before the transaction that uses its verdicts. This checks that the run has not changed since then.
 */
export async function assertSameRun(tx: Db, { supplierId, setId }: Baseline, graded: PackSet): Promise<void> {
  const { revision } = await findSet(tx, supplierId, ['BASELINE'], setId);
  if (setId !== graded.id || revision !== graded.revision)
    throw new ApiError(
      409,
      'This baseline received new packs or a report in the meantime. Check its verdicts, and try again.',
    );
}

/** The grading names its calls, so it determines everything that a protocol takes from the log. */
export function revisionOfRun({ set, grading }: Run & { set: PackSet }): string {
  return revisionOf([set.id, grading]);
}

export function toEvidence(
  { productName, productVersion, country }: Baseline,
  { requirements, interfaceVersions, grading, plan, checks, calls }: Run,
  given: Pick<Evidence, 'supplier' | 'submittedAt' | 'protocol' | 'upload' | 'screenshots'>,
): Evidence {
  return {
    format: 1,
    graderVersion: GRADER_VERSION,
    productName,
    productVersion,
    country,
    ...given,
    screenshots: given.screenshots.map(({ testCase, step, sha256, type, size, scanLabels }) => ({
      testCase,
      step,
      sha256,
      type,
      size,
      scanLabels,
    })),
    requirements,
    interfaceVersions,
    grading,
    plan,
    checks,
    calls,
  };
}

/** A file from before the checks reads as having no checks, requirements or screenshots. Its bytes never change. */
export async function readEvidence(db: Db, { evidenceFileId }: Submission): Promise<Evidence> {
  const stored = JSON.parse((await readFile(db, evidenceFileId)).toString());
  return {
    checks: {},
    requirements: null,
    screenshots: [],
    interfaceVersions: interfaceVersionsOf(stored.calls),
    ...stored,
    grading: { checks: [], ...stored.grading },
  };
}

/** The answers to the country's own questions. */
export function answersOf({ protocol, upload }: Evidence): CountryAnswer[] {
  return (protocol ?? upload)?.answers ?? [];
}
