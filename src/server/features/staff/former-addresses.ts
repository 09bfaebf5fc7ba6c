import { and, inArray, like, type SQL, sql } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { auditTrail } from '../../platform/tables.ts';
import { staff } from './tables.ts';

/** Returns those of `addresses` that a member of staff has or had. The audit trail names staff by address. */
export async function addressesOfStaff(db: Db, addresses: string[]): Promise<string[]> {
  const { action, subject } = auditTrail;
  const rows = await db
    .select({ address: staff.email })
    .from(staff)
    .where(inArray(staff.email, addresses))
    .union(
      db
        .select({ address: subject })
        .from(auditTrail)
        .where(and(like(action, 'staff.%'), inArray(subject, addresses))),
    );
  return rows.map(({ address }) => address);
}

/**
 * A table that tells who held each address, because an address can pass to someone else.
 * The member with `name`, whose address today is `email`, held `address` in the audit rows from `first_id` to
 * `last_id`. `last_id` is null for the current address.
 */
export const ADDRESS_HOLDERS: SQL = sql`(
  select address, last_id, ${staff.name}, ${staff.email},
    coalesce(lag(last_id) over (partition by address order by last_id) + 1, 0) as first_id
  from (
    select ${staff.email} as address, ${staff.id} as staff_id, null::bigint as last_id from ${staff}
    union all select details ->> 'from', (details ->> 'staffId')::uuid, id
      from ${auditTrail} where action = 'staff.changed' and details ? 'from'
  ) held join ${staff} on ${staff.id} = staff_id
)`;
