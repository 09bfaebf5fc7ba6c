import { and, asc, eq, gt, lt } from 'drizzle-orm';
import { citedCalls } from '../../../domain/checks/all-checks.ts';
import { KEPT_DAYS, QUOTAS } from '../../../domain/retention.ts';
import { after, DAY, latestValidEnd } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import type { SandboxAccount } from '../account.ts';
import { gradeSet } from '../grading/grade-set.ts';
import { findSet } from '../packs/pack-sets.ts';
import { bulks, callBodies, calls, sandboxAccounts } from '../tables.ts';
import { callOfTransactionId } from '../transaction-id.ts';
import { type Excess, measureLog } from './measure-log.ts';
import { type DueCall, oldestCalls } from './oldest-calls.ts';
import { removeBodies, removeCalls } from './remove-calls.ts';

/** The sets whose calls are evidence, and stay. */
type FindHeldSets = (db: Db, accountId: string) => Promise<string[]>;

const NO_EXCESS: Excess = { bodies: 0, calls: 0 };
const NUMBERS_PER_REMOVAL = 1000;

const unheld = (page: DueCall[]): number[] => page.filter(({ isHeld }) => !isHeld).map(({ number }) => number);

/** An acknowledged bulk is always carried out, even if the log is over its quota. */
async function firstUnfinished(db: Db, { id, lastCallNumber }: SandboxAccount): Promise<number> {
  const [bulk] = await db
    .select({ number: bulks.number })
    .from(bulks)
    .where(and(eq(bulks.accountId, id), lt(bulks.processed, bulks.total)))
    .orderBy(asc(bulks.number))
    .limit(1);
  return bulk?.number ?? lastCallNumber + 1;
}

/** A load test with a baseline's packs must not fill the disk either. The calls that a verdict refers to are always kept. */
async function trimHeldBodies(
  platform: Platform,
  accountId: string,
  held: { setIds: string[]; bodies: DueCall[] },
  stopping: AbortSignal,
): Promise<void> {
  let excess = held.bodies.reduce((total, { bytes }) => total + bytes, -QUOTAS.bodyBytes);
  if (excess <= 0) return;
  const cited = new Set<number | undefined>();
  for (const setId of held.setIds) {
    const grading = await gradeSet(platform, await findSet(platform.db, accountId, ['BASELINE'], setId), []);
    for (const nmvsTrxId of citedCalls(grading)) cited.add(callOfTransactionId(nmvsTrxId)?.number);
  }
  const toDelete: number[] = [];
  for (const { number, bytes } of held.bodies) {
    if (excess <= 0 || cited.has(number)) continue;
    toDelete.push(number);
    excess -= bytes;
  }
  for (let first = 0; first < toDelete.length; first += NUMBERS_PER_REMOVAL)
    await removeBodies(platform, accountId, toDelete.slice(first, first + NUMBERS_PER_REMOVAL), stopping);
}

async function sweepLog(
  platform: Platform,
  account: SandboxAccount,
  { now, excess, setIds }: { now: Date; excess: Excess; setIds: string[] },
  stopping: AbortSignal,
): Promise<void> {
  const { config, db } = platform;
  const dueCalls = {
    before: after(now, -KEPT_DAYS.calls * DAY),
    upTo: excess.calls,
    latest: latestValidEnd(now, 0),
    stopAt: await firstUnfinished(db, account),
  };
  for await (const page of oldestCalls(db, calls, account.id, dueCalls, setIds)) {
    const numbers = unheld(page);
    if (numbers.length > 0) await removeCalls(platform, account.id, numbers, stopping);
  }
  const dueBodies = {
    before: after(now, -KEPT_DAYS.callBodies * DAY),
    upTo: excess.bodies,
    latest: latestValidEnd(now, 0),
    stopAt: account.lastCallNumber + 1,
  };
  const bodies: DueCall[] = [];
  for await (const page of oldestCalls(db, callBodies, account.id, dueBodies, setIds)) {
    const numbers = unheld(page);
    if (numbers.length > 0) await removeBodies(platform, account.id, numbers, stopping);
    bodies.push(...page.filter(({ isHeld }) => isHeld));
  }
  if (config.rateLimits) await trimHeldBodies(platform, account.id, { setIds, bodies }, stopping);
}

/** Removes the calls and bodies that are too old, or that are the oldest of a log past its quota. */
export function createLogSweep(
  platform: Platform,
  findHeldSets: FindHeldSets,
): (stopping: AbortSignal) => Promise<void> {
  const { clock, config, db } = platform;
  /** Each account's last call when it was measured. A log that has not grown needs no measuring. */
  const measured = new Map<string, number>();
  return async (stopping) => {
    const now = clock();
    for (const account of await db.select().from(sandboxAccounts).where(gt(sandboxAccounts.lastCallNumber, 0))) {
      stopping.throwIfAborted();
      const mustMeasure = config.rateLimits && measured.get(account.id) !== account.lastCallNumber;
      const excess = mustMeasure ? await measureLog(db, account, stopping) : NO_EXCESS;
      await sweepLog(platform, account, { now, excess, setIds: await findHeldSets(db, account.id) }, stopping);
      if (mustMeasure) measured.set(account.id, account.lastCallNumber);
    }
  };
}
