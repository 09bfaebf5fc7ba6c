import { and, eq, gt, inArray, type SQL, sql } from 'drizzle-orm';
import type { TestResult } from '../../../contract/call-log.ts';
import { type Diagnosis, presentDiagnosis } from '../../../domain/diagnosis/present.ts';
import type { Db } from '../../platform/database/database.ts';
import { runRepeated } from '../../platform/database/repeated.ts';
import { diagnoses, WHOLE_CALL } from '../tables.ts';
import { wantedNumbers } from './of-calls.ts';

interface Place {
  number: number;
  position: number;
}

function isAt(accountId: string, places: Place[]): SQL | undefined {
  return and(
    eq(diagnoses.accountId, accountId),
    inArray(diagnoses.number, [...new Set(places.map(({ number }) => number))]),
    inArray(diagnoses.position, [...new Set(places.map(({ position }) => position))]),
  );
}

/** For each call with a diagnosis: its first diagnosed pack, and the number of diagnosed packs. */
function diagnosedPacksOf(
  db: Db,
  accountId: string,
  numbers: number[],
): Promise<{ number: number; position: number | null; count: number }[]> {
  const isOfPack = gt(diagnoses.position, WHOLE_CALL);
  return runRepeated(
    db,
    sql`select wanted::float8 as number, packs.* from ${wantedNumbers(numbers)} cross join lateral (
      select min(position) filter (where ${isOfPack}) as position, (count(*) filter (where ${isOfPack}))::int as count
      from ${diagnoses} where account_id = ${accountId} and number = wanted having count(*) > 0
    ) as packs`,
  );
}

/** A call shows what is wrong with its first diagnosed pack, and with the request as a whole. */
export async function diagnosesOfCalls(
  db: Db,
  accountId: string,
  numbers: number[],
): Promise<Map<number, TestResult['diagnosis']>> {
  const diagnosed = await diagnosedPacksOf(db, accountId, numbers);
  if (diagnosed.length === 0) return new Map();
  const places = diagnosed.flatMap(({ number, position }) => [
    { number, position: position ?? WHOLE_CALL },
    { number, position: WHOLE_CALL },
  ]);
  const rows = await db.select().from(diagnoses).where(isAt(accountId, places));
  return new Map(
    diagnosed.map(({ number, position: first, count }) => {
      const findingsAt = (position: number | null) =>
        rows.find((row) => row.number === number && row.position === position)?.findings ?? [];
      const diagnosis = presentDiagnosis([...findingsAt(first), ...findingsAt(WHOLE_CALL)]);
      return [number, diagnosis && { ...diagnosis, packCount: count }];
    }),
  );
}

export async function withDiagnoses<Item extends Place>(
  db: Db,
  accountId: string,
  items: Item[],
): Promise<(Item & { diagnosis: Diagnosis | undefined })[]> {
  const rows = await db.select().from(diagnoses).where(isAt(accountId, items));
  return items.map((item) => {
    const row = rows.find(({ number, position }) => number === item.number && position === item.position);
    return { ...item, diagnosis: row && presentDiagnosis(row.findings) };
  });
}
