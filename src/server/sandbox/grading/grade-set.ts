import { sql } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { gradingOf, noProgress, type Progress, progressRecorder } from '../../../domain/baseline/grade.ts';
import {
  type CheckProgress,
  checkRecorder,
  gradeChecks,
  noCheckProgress,
  type RunGrading,
} from '../../../domain/checks/all-checks.ts';
import type { CheckName } from '../../../domain/checks/names.ts';
import type { Db } from '../../platform/database/database.ts';
import { OneAtATime } from '../../platform/one-at-a-time.ts';
import type { Platform } from '../../platform/platform.ts';
import { countUpTo } from '../log/tallies.ts';
import type { PackSet } from '../packs/pack-sets.ts';
import { bulks, callSets, diagnosisQueue, sandboxAccounts } from '../tables.ts';
import { gradedCalls } from './graded-calls.ts';

/** A set's progress after its `count` calls with numbers up to `upTo`. What grading reads from these calls cannot change. */
interface Graded {
  upTo: number;
  count: number;
  progress: { cases: Progress; checks: CheckProgress };
}

type LogState = {
  /** The set's newest call. */
  newest: number;
  /** Calls up to here have all their items and diagnoses, and have joined their sets. */
  settled: number;
  /** How many of the calls that were graded are still in the log. */
  remaining: number;
};

/** Twice the runs that one supplier can have. Each takes some kilobytes. */
const SETS_REMEMBERED = 3000;

/** Uses one statement, so that the three values come from the same moment. */
async function readLogState(db: Db, { id, accountId }: PackSet, gradedUpTo: number): Promise<LogState> {
  const { rows } = await db.execute<LogState>(sql`select
    coalesce((select max(number) from ${callSets} where set_id = ${id}), 0)::float8 as newest,
    least(last_call_number,
      (select min(number) - 1 from ${bulks} where account_id = ${accountId} and processed < total),
      (select min(number) - 1 from ${diagnosisQueue} where account_id = ${accountId}))::float8 as settled,
    ${countUpTo(id, gradedUpTo)}::float8 as remaining
    from ${sandboxAccounts} where id = ${accountId}`);
  return rows[0] ?? { newest: 0, settled: 0, remaining: 0 };
}

async function advance(db: Db, set: PackSet, from: Graded, upTo: number): Promise<Graded> {
  if (upTo <= from.upTo) return from;
  const graded = { upTo, count: from.count, progress: structuredClone(from.progress) };
  const recordForCases = progressRecorder(set.plan ?? [], graded.progress.cases);
  const recordForChecks = checkRecorder(set.checks ?? {}, graded.progress.checks);
  for await (const call of gradedCalls(db, set, from.upTo, upTo)) {
    recordForCases(call);
    recordForChecks(call);
    graded.count += 1;
  }
  return graded;
}

/** Verdicts are never stored: they are computed from the log. The grader caches its progress, and reads each settled call only once. */
class Grader {
  readonly #remembered = new LRUCache<string, Graded>({ max: SETS_REMEMBERED });
  /** Gradings that have not begun. They will see all that is in the log by now, so further callers can share them. */
  readonly #waiting = new Map<string, Promise<Graded['progress']>>();
  /** A supplier's gradings run one at a time, so that many requests from one supplier cannot delay the others. */
  readonly #accounts = new OneAtATime();

  constructor(private readonly db: Db) {}

  progressOf(set: PackSet): Promise<Graded['progress']> {
    const key = `${set.id} ${set.revision}`;
    const grading =
      this.#waiting.get(key) ??
      this.#accounts.run(set.accountId, () => {
        this.#waiting.delete(key);
        return this.#catchUp(set, key);
      });
    this.#waiting.set(key, grading);
    return grading;
  }

  async #catchUp(set: PackSet, key: string): Promise<Graded['progress']> {
    const atFirst = { cases: noProgress(set.plan ?? []), checks: noCheckProgress(set.checks ?? {}) };
    const known = this.#remembered.get(key);
    const { newest, settled, remaining } = await readLogState(this.db, set, known?.upTo ?? 0);
    const start = known?.count === remaining ? known : { upTo: 0, count: 0, progress: atFirst };
    const graded = await advance(this.db, set, start, Math.min(settled, newest));
    this.#remembered.set(key, graded);
    return (await advance(this.db, set, graded, newest)).progress;
  }
}

const graders = new WeakMap<Db, Grader>();

/** This can take many statements, so call it before a transaction and never inside one. */
export async function gradeSet({ db }: Platform, set: PackSet, required: readonly CheckName[]): Promise<RunGrading> {
  const grader = graders.get(db) ?? new Grader(db);
  graders.set(db, grader);
  const { cases, checks } = await grader.progressOf(set);
  return { ...gradingOf(set.plan ?? [], cases), checks: gradeChecks(set.checks ?? {}, checks, required) };
}
