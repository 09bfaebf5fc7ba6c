import { and, eq, gt, inArray, type SQL, sql } from 'drizzle-orm';
import type { TestResult } from '../../../contract/call-log.ts';
import { type Diagnosis, present } from '../../../domain/diagnosis/present.ts';
import type { Db } from '../../platform/database/database.ts';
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

/** A call shows what is wrong with its first diagnosed pack, and with the request as a whole. */
export async function diagnosesOfCalls(
  db: Db,
  accountId: string,
  numbers: number[],
): Promise<Map<number, TestResult['diagnosis']>> {
  const firsts = await db
    .select({ number: diagnoses.number, position: sql<number>`min(position)`, count: sql<number>`count(*)::int` })
    .from(diagnoses)
    .where(
      and(eq(diagnoses.accountId, accountId), inArray(diagnoses.number, numbers), gt(diagnoses.position, WHOLE_CALL)),
    )
    .groupBy(diagnoses.number);
  const wholes = numbers.map((number) => ({ number, position: WHOLE_CALL }));
  const rows = await db
    .select()
    .from(diagnoses)
    .where(isAt(accountId, [...firsts, ...wholes]));
  return new Map(
    numbers.map((number) => {
      const first = firsts.find((each) => each.number === number);
      const at = (position: number | undefined) =>
        rows.find((row) => row.number === number && row.position === position);
      const diagnosis = present([...(at(first?.position)?.findings ?? []), ...(at(WHOLE_CALL)?.findings ?? [])]);
      return [number, diagnosis && { ...diagnosis, packCount: first?.count ?? 0 }];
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
