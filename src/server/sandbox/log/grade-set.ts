import { and, asc, eq, sql } from 'drizzle-orm';
import { type GradedCall, type GradedItem, type Grading, grade } from '../../../domain/baseline/grade.ts';
import type { Db } from '../../platform/database/database.ts';
import type { PackSet } from '../packs/pack-sets.ts';
import { callItems, callSets, calls, diagnoses } from '../tables.ts';

async function readGradedCalls(db: Db, { id, accountId, plan }: PackSet): Promise<GradedCall[]> {
  const serials = [
    ...new Set(plan?.flatMap(({ attempts }) => attempts.flat().map(({ serialNumber }) => serialNumber))),
  ];
  const numbers = sql`any(array(select number from ${callSets} where set_id = ${id}))`;
  const rows = await db
    .select()
    .from(calls)
    .where(and(eq(calls.accountId, accountId), eq(calls.number, numbers)))
    .orderBy(asc(calls.number));
  // Read after the calls, so that a result among them finds all items of its bulk.
  const decided = await db
    .select()
    .from(callItems)
    .where(and(eq(callItems.accountId, accountId), eq(callItems.serialNumber, sql`any(${sql.param(serials)}::text[])`)))
    .orderBy(asc(callItems.position));
  const itemsByCall = new Map<number, GradedItem[]>();
  for (const item of decided)
    itemsByCall.set(item.number, [...(itemsByCall.get(item.number) ?? []), { ...item, answer: item }]);
  const intended = await db
    .select({ number: diagnoses.number, serials: sql<string[]>`jsonb_agg(${diagnoses.intendedSerial})` })
    .from(diagnoses)
    .where(
      and(
        eq(diagnoses.accountId, accountId),
        eq(diagnoses.number, numbers),
        eq(diagnoses.intendedSerial, sql`any(${sql.param(serials)}::text[])`),
      ),
    )
    .groupBy(diagnoses.number);
  const intendedByCall = new Map(intended.map(({ number, serials }) => [number, serials]));
  return rows.map((call) => ({
    ...call,
    items: itemsByCall.get(call.number) ?? call.sentPacks ?? [],
    intendedSerials: intendedByCall.get(call.number),
    replyWasLost: call.conditions?.includes('LOST_REPLY'),
  }));
}

/** Verdicts are never stored with the log: they are computed from it on reading. */
export async function gradeSet(db: Db, set: PackSet): Promise<Grading> {
  return grade(set.plan ?? [], await readGradedCalls(db, set));
}
