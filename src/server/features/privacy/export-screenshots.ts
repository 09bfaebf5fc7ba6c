import { and, asc, eq, gt } from 'drizzle-orm';
import { screenshotFileName } from '../../../contract/screenshots.ts';
import type { Db } from '../../platform/database/database.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import type { ArchiveFile } from '../../platform/formats/zip-stream.ts';
import { isKept, type Screenshot, toScreenshot } from '../baseline/screenshots.ts';
import { screenshots } from '../baseline/tables.ts';
import { jsonLines, pagesOf } from './json-files.ts';

const ROWS_PER_QUERY = 1000;

/** A file that the malware scan flagged is left out, because it may only be downloaded after a warning. */
function pathOf(screenshot: Screenshot): string | null {
  return screenshot.flagged ? null : `screenshots/${screenshot.id}-${screenshotFileName(screenshot)}`;
}

function screenshotPages(db: Db, supplierId: string): AsyncGenerator<Screenshot[]> {
  return pagesOf<Screenshot>(async (last) => {
    const rows = await db
      .select()
      .from(screenshots)
      .where(and(eq(screenshots.supplierId, supplierId), isKept, last && gt(screenshots.id, last.id)))
      .orderBy(asc(screenshots.id))
      .limit(ROWS_PER_QUERY);
    return rows.map(toScreenshot);
  });
}

async function* describedPages(db: Db, supplierId: string): AsyncGenerator<object[]> {
  for await (const page of screenshotPages(db, supplierId))
    yield page.map((screenshot) => {
      const { id, setId, testCase, step, type, size, sha256, scanLabels, createdAt } = screenshot;
      return { id, setId, testCase, step, type, size, sha256, scanLabels, createdAt, file: pathOf(screenshot) };
    });
}

export async function* screenshotFiles(db: Db, supplierId: string): AsyncGenerator<ArchiveFile> {
  yield* jsonLines('screenshots', describedPages(db, supplierId));
  for await (const page of screenshotPages(db, supplierId))
    for (const screenshot of page) {
      const name = pathOf(screenshot);
      if (name) yield { name, content: [await readFile(db, screenshot.fileId)] };
    }
}
