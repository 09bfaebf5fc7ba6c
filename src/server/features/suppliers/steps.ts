import { and, desc, eq, inArray, max, type SQL, sql } from 'drizzle-orm';
import type { Steps } from '../../../contract/suppliers.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import type { RunGrading } from '../../../domain/checks/all-checks.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import { gradeSet } from '../../sandbox/grading/grade-set.ts';
import { ofCalls } from '../../sandbox/log/of-calls.ts';
import { bulks, calls, packSets, sandboxAccounts } from '../../sandbox/tables.ts';
import { callOfTransactionId } from '../../sandbox/transaction-id.ts';
import { baselines, submissions } from '../baseline/tables.ts';
import { baselineSteps } from './tables.ts';

const IS_OPEN = inArray(baselines.status, ['IN_PROGRESS', 'CERTIFICATION_DENIED']);
const IS_OUTDATED = sql`(${baselineSteps.setId}, ${baselineSteps.revision}, ${baselineSteps.upTo})
  is distinct from (${packSets.id}, ${packSets.revision}, ${sandboxAccounts.lastCallNumber})`;
/** A bulk that is still running can change verdicts without a further call. */
const SETTLED_CALLS = sql<number>`least(${sandboxAccounts.lastCallNumber},
  (select min(number) - 1 from ${bulks} where account_id = ${sandboxAccounts.id} and processed < total))::float8`;

async function lastPassedAt(db: Db, accountId: string, { cases, checks }: RunGrading): Promise<Date | null> {
  const passed = [...cases, ...checks].flatMap(({ steps }) =>
    steps.flatMap((step) => (step.verdict === 'PASSED' && step.nmvsTrxId) || []),
  );
  const numbers = passed.flatMap((id) => callOfTransactionId(id)?.number ?? []);
  if (numbers.length === 0) return null;
  const [newest] = await db
    .select({ at: max(calls.at) })
    .from(calls)
    .where(ofCalls(calls, accountId, [Math.max(...numbers)]));
  return newest?.at ?? null;
}

/** Grades those of the matching baselines that are not submitted, if their logs have changed. */
export async function renewSteps(platform: Platform, matches: SQL | undefined): Promise<void> {
  const { db } = platform;
  const outdated = await db
    .select({ baselineId: baselines.id, setId: packSets.id, upTo: SETTLED_CALLS })
    .from(baselines)
    .innerJoin(packSets, eq(packSets.id, baselines.setId))
    .innerJoin(sandboxAccounts, eq(sandboxAccounts.id, baselines.supplierId))
    .leftJoin(baselineSteps, eq(baselineSteps.baselineId, baselines.id))
    .where(and(matches, IS_OPEN, IS_OUTDATED));
  for (const { baselineId, setId, upTo } of outdated) {
    const [set] = await db.select().from(packSets).where(eq(packSets.id, setId));
    if (!set) continue;
    const grading = await gradeSet(platform, set, []);
    const { passed, total } = progressOf(grading);
    const passedAt = await lastPassedAt(db, set.accountId, grading);
    const row = { baselineId, setId, revision: set.revision, upTo, passed, total, passedAt };
    await platform.transact(async ({ tx }) => {
      // The baseline may have been discarded meanwhile.
      const [kept] = await tx
        .select({ id: baselines.id })
        .from(baselines)
        .where(eq(baselines.id, baselineId))
        .for('key share');
      if (kept)
        await tx.insert(baselineSteps).values(row).onConflictDoUpdate({ target: baselineSteps.baselineId, set: row });
    });
  }
}

/** The passed steps of the test cases: as submitted while a baseline is in review or certified, and else from its log. */
export async function stepsOf(platform: Platform, baselineIds: string[]): Promise<Map<string, Steps>> {
  const { db } = platform;
  if (baselineIds.length === 0) return new Map();
  const isWanted = inArray(baselines.id, baselineIds);
  await renewSteps(platform, isWanted);
  const submitted = db
    .select({ verdicts: sql`jsonb_path_query_array(grading, '$.cases[*].steps[*].verdict')` })
    .from(submissions)
    .where(eq(submissions.baselineId, baselines.id))
    .orderBy(desc(submissions.number))
    .limit(1);
  const rows = await db
    .select({
      id: baselines.id,
      passed: baselineSteps.passed,
      total: baselineSteps.total,
      verdicts: sql<string[] | null>`case when not ${IS_OPEN} then (${submitted}) end`,
    })
    .from(baselines)
    .leftJoin(baselineSteps, eq(baselineSteps.baselineId, baselines.id))
    .where(isWanted);
  return new Map(
    rows.flatMap(({ id, passed, total, verdicts }): [string, Steps][] => {
      if (verdicts)
        return [[id, { passed: verdicts.filter((verdict) => verdict === 'PASSED').length, total: verdicts.length }]];
      return passed === null || total === null ? [] : [[id, { passed, total }]];
    }),
  );
}
