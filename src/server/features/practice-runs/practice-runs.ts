import { and, desc, eq, isNotNull, or, type SQL } from 'drizzle-orm';
import { found } from '../../../contract/errors.ts';
import { offsetOf, type Page, type PageRequest, toPage } from '../../../contract/paging.ts';
import type { PracticeRun } from '../../../contract/practice-runs.ts';
import { overall, type Verdict } from '../../../domain/baseline/grade.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import type { RunGrading } from '../../../domain/checks/all-checks.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { PackSet } from '../../sandbox/packs/pack-sets.ts';
import { packSets } from '../../sandbox/tables.ts';
import { gradeRun, isReplaced } from '../baseline/runs.ts';
import { toTestPackage } from '../test-packs/test-package.ts';

/** A run that has become a baseline stays among the practice runs. */
function practisedBy({ supplierId }: SupplierCaller): SQL | undefined {
  return and(
    eq(packSets.accountId, supplierId),
    eq(packSets.stage, 'READY'),
    or(eq(packSets.kind, 'PRACTICE'), isNotNull(packSets.promotedAt)),
  );
}

export async function findPracticeRun(db: Db, caller: SupplierCaller, id: string): Promise<PackSet> {
  const [set] = await db
    .select()
    .from(packSets)
    .where(and(practisedBy(caller), eq(packSets.id, id)));
  return found(set, 'Practice run');
}

export function verdictWithChecks({ verdict, checks }: RunGrading): Verdict {
  return overall([{ verdict }, ...checks.filter(({ required }) => required)]);
}

export async function toPracticeRun(platform: Platform, caller: SupplierCaller, set: PackSet): Promise<PracticeRun> {
  const grading = await gradeRun(platform, set, caller.country);
  const { passed, total } = progressOf(grading);
  return {
    ...toTestPackage(set, platform.config.publicUrl),
    verdict: verdictWithChecks(grading),
    passedSteps: passed,
    totalSteps: total,
    checks: grading.checks,
    promotedAt: set.promotedAt,
    replaced: await isReplaced(platform.db, set),
  };
}

/** Only the runs on the page are graded. */
export async function listPracticeRuns(
  platform: Platform,
  caller: SupplierCaller,
  page: PageRequest,
): Promise<Page<PracticeRun>> {
  const { db } = platform;
  const sets = await db
    .select()
    .from(packSets)
    .where(practisedBy(caller))
    .orderBy(desc(packSets.createdAt), desc(packSets.id))
    .limit(page.limit)
    .offset(offsetOf(page));
  const runs: PracticeRun[] = [];
  for (const set of sets) runs.push(await toPracticeRun(platform, caller, set));
  return toPage(runs, await db.$count(packSets, practisedBy(caller)), page);
}
