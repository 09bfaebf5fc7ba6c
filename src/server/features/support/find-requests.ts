import { and, eq, getTableColumns, type SQL, sql } from 'drizzle-orm';
import { found } from '../../../contract/errors.ts';
import { toIsoCode } from '../../../contract/iso-countries.ts';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { QueueItem } from '../assignments/assignments.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { type SupportRequest, supportRequests } from './tables.ts';

const { transaction, ...stored } = getTableColumns(supportRequests);

/** Without the attached call, which can be large. */
export const requestColumns = { ...stored, nmvsTrxId: sql<string | null>`${transaction} ->> 'nmvsTrxId'` };
export type Request = Omit<SupportRequest, 'transaction'> & { nmvsTrxId: string | null };

export const reviewedBy = (reviewer: StaffCaller): SQL | undefined =>
  withinCountriesOf({ ...reviewer, countries: reviewer.countries.map(toIsoCode) }, supportRequests.country);

function selectRequest(db: Db, scope: SQL | undefined, id: string) {
  return db
    .select(requestColumns)
    .from(supportRequests)
    .where(and(scope, eq(supportRequests.id, id)));
}

export async function findRequest(db: Db, scope: SQL | undefined, id: string): Promise<Request> {
  return found((await selectRequest(db, scope, id))[0], 'Support request');
}

export async function lockRequest(tx: Db, scope: SQL | undefined, id: string): Promise<Request> {
  return found((await selectRequest(tx, scope, id).for('update'))[0], 'Support request');
}

export function toQueueItem(
  { id, country, reference }: Pick<Request, 'id' | 'country' | 'reference'>,
  publicUrl: string,
): QueueItem {
  const consoleUrl = `${publicUrl}/console/support/${id}`;
  return { id, country, reference, title: `the support request ${reference}`, consoleUrl, topic: 'support' };
}
