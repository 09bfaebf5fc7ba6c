import { and, eq, gt, inArray, type SQL, sql } from 'drizzle-orm';
import type { TestResult } from '../../../contract/call-log.ts';
import { type Diagnosis, present } from '../../../domain/diagnosis/present.ts';
import type { Db } from '../../platform/database/database.ts';
import { isAnyOf, repeatedQuery } from '../../platform/database/repeated.ts';
import { diagnoses, WHOLE_CALL } from '../tables.ts';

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

const diagnosedPacksOf = repeatedQuery((db) =>
  db
    .select({
      number: diagnoses.number,
      position: sql<number | null>`min(position) filter (where ${gt(diagnoses.position, WHOLE_CALL)})`,
      count: sql<number>`(count(*) filter (where ${gt(diagnoses.position, WHOLE_CALL)}))::int`,
    })
    .from(diagnoses)
    .where(and(eq(diagnoses.accountId, sql.placeholder('accountId')), isAnyOf(diagnoses.number, 'numbers')))
    .groupBy(diagnoses.number),
);

/** A call shows what is wrong with its first diagnosed pack, and with the request as a whole. */
export async function diagnosesOfCalls(
  db: Db,
  accountId: string,
  numbers: number[],
): Promise<Map<number, TestResult['diagnosis']>> {
  const diagnosed = await diagnosedPacksOf(db).execute({ accountId, numbers });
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
      const diagnosis = present([...findingsAt(first), ...findingsAt(WHOLE_CALL)]);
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
    return { ...item, diagnosis: row && present(row.findings) };
  });
}
