import { and, asc, eq, getTableColumns, inArray, sql } from 'drizzle-orm';
import { found } from '../../../contract/errors.ts';
import { screenshotFileName } from '../../../contract/screenshots.ts';
import type { Db } from '../../platform/database/database.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import type { FileAnswer } from '../../platform/http/endpoint.ts';
import type { PackSet } from '../../sandbox/packs/pack-sets.ts';
import { packSets } from '../../sandbox/tables.ts';
import { assertWarningWasSeen, isFlagged } from '../uploads/scan-file.ts';
import type { Scope } from './baseline.ts';
import { packsKeyOf } from './packs-key.ts';
import { baselines, frozenScreenshots, screenshots, submissions } from './tables.ts';

type Row = typeof screenshots.$inferSelect;
export type Screenshot = Row & { flagged: boolean };

export const toScreenshot = (row: Row): Screenshot => ({ ...row, flagged: isFlagged(row.scanLabels) });

/**
 * A run that was replaced keeps no screenshots, because no page could remove them.
 * The names are written out, because Drizzle drops a column's table in a query of one table.
 */
const isAttached = sql<boolean>`(not screenshots.detached and exists (
  select from ${packSets} where pack_sets.id = screenshots.set_id and stage = 'READY' and (kind = 'PRACTICE' or exists (
    select from ${baselines} where baselines.supplier_id = screenshots.supplier_id and baselines.set_id = pack_sets.id
  ))
))`;

/** A screenshot exists while a submission contains it, or while it is attached to a run. A sweep deletes the others. */
export const isKept = sql<boolean>`(
  exists (select from ${frozenScreenshots} where screenshot_id = screenshots.id) or ${isAttached}
)`;

const OLDEST_FIRST = [asc(screenshots.createdAt), asc(screenshots.id)];

function selectAttached(db: Db, setId: string) {
  return db
    .select()
    .from(screenshots)
    .where(and(eq(screenshots.setId, setId), isAttached))
    .orderBy(...OLDEST_FIRST);
}

function forCurrentPacks(set: PackSet, rows: Row[]): Screenshot[] {
  return rows.filter(({ testCase, packsKey }) => packsKey === packsKeyOf(set, testCase)).map(toScreenshot);
}

export async function screenshotsOfRun(db: Db, set: PackSet): Promise<Screenshot[]> {
  return forCurrentPacks(set, await selectAttached(db, set.id));
}

/** None of them can be removed until the transaction ends. */
export async function lockScreenshotsOfRun(tx: Db, set: PackSet): Promise<Screenshot[]> {
  return forCurrentPacks(set, await selectAttached(tx, set.id).for('share'));
}

/** From now on, only the deletion of the account removes these screenshots. */
export async function freezeScreenshots(tx: Db, submissionId: string, locked: Screenshot[]): Promise<void> {
  if (locked.length === 0) return;
  await tx.insert(frozenScreenshots).values(locked.map(({ id }) => ({ submissionId, screenshotId: id })));
}

export async function screenshotsOfSubmission(db: Db, submissionId: string): Promise<Screenshot[]> {
  const rows = await db
    .select(getTableColumns(screenshots))
    .from(screenshots)
    .innerJoin(frozenScreenshots, eq(frozenScreenshots.screenshotId, screenshots.id))
    .where(eq(frozenScreenshots.submissionId, submissionId))
    .orderBy(...OLDEST_FIRST);
  return rows.map(toScreenshot);
}

export async function findOwnScreenshot(db: Db, supplierId: string, id: string): Promise<Screenshot> {
  const [row] = await db
    .select()
    .from(screenshots)
    .where(and(eq(screenshots.supplierId, supplierId), eq(screenshots.id, id), isKept));
  return toScreenshot(found(row, 'Screenshot'));
}

/** Finds a screenshot only if it was submitted with a baseline in `scope`. */
export async function findFrozenScreenshot(db: Db, scope: Scope, id: string): Promise<Screenshot> {
  const submitted = db
    .select({ id: frozenScreenshots.screenshotId })
    .from(frozenScreenshots)
    .innerJoin(submissions, eq(submissions.id, frozenScreenshots.submissionId))
    .innerJoin(baselines, eq(baselines.id, submissions.baselineId))
    .where(and(scope, eq(frozenScreenshots.screenshotId, id)));
  const [row] = await db.select().from(screenshots).where(inArray(screenshots.id, submitted));
  return toScreenshot(found(row, 'Screenshot'));
}

export async function screenshotFile(
  db: Db,
  screenshot: Screenshot,
  acknowledged: string | undefined,
): Promise<FileAnswer> {
  assertWarningWasSeen(screenshot.scanLabels, acknowledged);
  return {
    name: screenshotFileName(screenshot),
    type: screenshot.type,
    content: await readFile(db, screenshot.fileId),
  };
}
