import { and, asc, eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Colleague } from '../../../contract/assignments.ts';
import { invalidInput } from '../../../contract/errors.ts';
import type { Topic } from '../../../contract/live.ts';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Transaction } from '../../platform/transact.ts';
import { type Member, staff } from '../staff/tables.ts';
import { assignments } from './tables.ts';

/** An entry of one of the console's queues. */
export interface QueueItem {
  id: string;
  country: string;
  /** For example: "the baseline test of Till 1.0 for Belgium" */
  title: string;
  consoleUrl: string;
  /** The topic of its queue. */
  topic: Topic;
  /** Its subject in the audit trail, if that is not its id. */
  reference?: string;
}

/**
 * Matches the staff who can work on a country's entries. A support request names the United Kingdom `gb`.
 * Here and below the names are written out, because Drizzle drops a column's table in a query of one table.
 */
const canWorkIn = (country: SQLWrapper | string): SQL =>
  sql`not staff.disabled and staff.password_hash is not null
    and (staff.role = 'ADMIN' or staff.countries ?| array[${country}::text, replace(${country}::text, 'gb', 'uk')])`;

export function colleaguesIn(db: Db, country: string): Promise<Member[]> {
  return db.select().from(staff).where(canWorkIn(country)).orderBy(asc(staff.name), asc(staff.id));
}

/** An entry counts as unassigned while its assignee is disabled, or does not review its country. */
export function assigneeOf(queue: PgTable): SQL<Colleague | null> {
  return sql`(select json_build_object('id', staff.id, 'name', staff.name) from assignments
    join staff on staff.id = assignments.staff_id where assignments.item_id = ${queue}.id and ${canWorkIn(sql`${queue}.country`)})`;
}

export function isAssignedTo(queue: PgTable, { staffId }: StaffCaller): SQL {
  return sql`${queue}.id in (select item_id from assignments where staff_id = ${staffId})`;
}

export async function findAssignee(db: Db, { id, country }: QueueItem): Promise<Member | undefined> {
  const [row] = await db
    .select({ staff })
    .from(assignments)
    .innerJoin(staff, eq(staff.id, assignments.staffId))
    .where(and(eq(assignments.itemId, id), canWorkIn(country)));
  return row?.staff;
}

export async function removeAssignments(tx: Db, itemIds: string[]): Promise<void> {
  await tx.delete(assignments).where(sql`${assignments.itemId} = any(${sql.param(itemIds)}::uuid[])`);
}

/** The caller holds the entry's lock. */
export async function assign(
  { tx, audit, enqueue, publish }: Transaction,
  caller: StaffCaller,
  item: QueueItem,
  staffId: string | null,
): Promise<void> {
  const member = (await colleaguesIn(tx, item.country)).find(({ id }) => id === staffId);
  if (staffId && !member) throw invalidInput({ staffId: 'Choose an active colleague who reviews this country.' });
  if (member && member.id === (await findAssignee(tx, item))?.id) return;
  await removeAssignments(tx, [item.id]);
  if (member) await tx.insert(assignments).values({ itemId: item.id, staffId: member.id });
  audit(caller.email, 'review.assigned', item.reference ?? item.id, { to: member?.name ?? 'nobody' });
  publish('staff', item.topic);
  if (!member || member.id === caller.staffId) return;
  enqueue(sendMailJob, {
    to: member.email,
    subject: `Assigned to you: ${item.title}`,
    blocks: [`${caller.name} has assigned ${item.title} to you.`, { button: 'Open it', url: item.consoleUrl }],
  });
}
