import { eq, type SQL, sql } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { auditTrail } from '../../platform/tables.ts';
import { baselines } from '../baseline/tables.ts';
import { certificates } from '../certificates/tables.ts';
import { registrations } from '../registration/tables.ts';

/** The subjects under which the audit trail has a company's entries. */
export async function subjectsOf(db: Db, supplierId: string): Promise<string[]> {
  const subjects = [supplierId];
  for (const table of [registrations, baselines, certificates])
    for (const { id } of await db.select({ id: table.id }).from(table).where(eq(table.supplierId, supplierId)))
      subjects.push(id);
  return subjects;
}

export const isAbout = (subjects: string[]): SQL => sql`${auditTrail.subject} = any(${sql.param(subjects)}::text[])`;
