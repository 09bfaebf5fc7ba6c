import { Readable } from 'node:stream';
import { may } from '../../../contract/roles.ts';
import type { DownloadFormat, PackLabel } from '../../../contract/test-packs.ts';
import type { Db } from '../../platform/database/database.ts';
import { csvText } from '../../platform/formats/csv.ts';
import type { FileAnswer, SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { markDownloaded, type PackSet } from '../../sandbox/packs/pack-sets.ts';
import { batchesOfSet, labelPages } from '../../sandbox/packs/read-packs.ts';
import { PACK_COLUMNS, toRow } from './pack-table.ts';
import { writeWorkbook } from './write-workbook.ts';

const TYPES: Record<DownloadFormat, string> = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  json: 'application/json; charset=utf-8',
  pdf: 'application/pdf',
};

/** The rows of a download, page by page. The first page contains only the column names. */
export type TablePages = AsyncIterable<string[][]>;

/** Only a set that contains an NHRN has a column for it. */
async function* packTable(db: Db, set: PackSet): TablePages {
  const hasNhrn = (await batchesOfSet(db, set)).some(({ nhrn }) => nhrn);
  yield [hasNhrn ? [...PACK_COLUMNS, 'NHRN'] : PACK_COLUMNS];
  for await (const labels of labelPages(db, set))
    yield labels.map((label) => (hasNhrn ? [...toRow(label), label.nhrn ?? ''] : toRow(label)));
}

async function* jsonText(id: string, pages: AsyncIterable<PackLabel[]>): AsyncGenerator<string> {
  let separator = `{"id":${JSON.stringify(id)},"packs":[\n`;
  for await (const labels of pages) {
    yield separator + labels.map((label) => JSON.stringify(label)).join(',\n');
    separator = ',\n';
  }
  yield '\n]}\n';
}

export type Renderers = Record<DownloadFormat, () => FileAnswer['content'] | Promise<Buffer>>;

export function tableRenderers(table: () => TablePages): Pick<Renderers, 'csv' | 'xlsx'> {
  return { csv: () => Readable.from(csvText(table())), xlsx: () => Readable.from(writeWorkbook(table())) };
}

export function standardRenderers({ db }: Platform, set: PackSet): Renderers {
  return {
    ...tableRenderers(() => packTable(db, set)),
    json: () => Readable.from(jsonText(set.id, labelPages(db, set))),
    // Loaded on demand: the PDF and barcode libraries would slow every start.
    pdf: async () => (await import('./label-sheet.ts')).renderLabelSheet(db, set),
  };
}

export async function downloadSet(
  { transact }: Platform,
  { role }: SupplierCaller,
  set: PackSet,
  format: DownloadFormat,
  renderers: Renderers,
): Promise<FileAnswer> {
  const content = await renderers[format]();
  if (!set.downloadedAt && may(role, 'test')) await transact((transaction) => markDownloaded(transaction, set));
  const name = set.name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'test-packs';
  return { name: `${name}.${format}`, type: TYPES[format], content };
}
