import type { SQL } from 'drizzle-orm';
import type { FailureTotal } from '../../../contract/suppliers.ts';
import { CAUSES, type Cause } from '../../../domain/diagnosis/causes.ts';
import { RETURN_CODES, type ReturnCode } from '../../../domain/return-codes.ts';
import type { Db } from '../../platform/database/database.ts';
import { mostCommonFailures } from '../../sandbox/log/daily-failures.ts';

export async function mostCommonCauses(db: Db, matches: SQL | undefined): Promise<FailureTotal[]> {
  const totals = await mostCommonFailures(db, 'CAUSE', matches);
  return totals.map((total) => ({ ...total, title: CAUSES[total.name as Cause].title }));
}

export async function mostCommonErrors(db: Db, matches: SQL | undefined): Promise<FailureTotal[]> {
  const totals = await mostCommonFailures(db, 'CODE', matches);
  return totals.map((total) => ({ ...total, title: RETURN_CODES[total.name as ReturnCode] }));
}
