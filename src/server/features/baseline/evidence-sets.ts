import { eq } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { baselines, submissions } from './tables.ts';

/**
 * Returns the sets that a baseline is graded on, or that were ever submitted. These sets and their calls are evidence.
 */
export async function findEvidenceSets(db: Db, supplierId: string): Promise<string[]> {
  const rows = await db
    .selectDistinct({ present: baselines.setId, submitted: submissions.setId })
    .from(baselines)
    .leftJoin(submissions, eq(submissions.baselineId, baselines.id))
    .where(eq(baselines.supplierId, supplierId));
  return [...new Set(rows.flatMap(({ present, submitted }) => [present, submitted ?? present]))];
}
