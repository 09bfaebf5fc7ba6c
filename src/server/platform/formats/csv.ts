import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';

/** A spreadsheet never runs a cell as a formula. Excel needs `bom` to read letters outside ASCII. */
export async function* csvText(pages: AsyncIterable<string[][]>, { bom = false } = {}): AsyncGenerator<string> {
  let isFirst = true;
  for await (const rows of pages) {
    yield stringify(rows, { record_delimiter: 'windows', escape_formulas: true, bom: bom && isFirst });
    isFirst = false;
  }
}

export type CsvColumns<Row> = Record<string, (row: Row) => string | number | Date | null | undefined>;

/** A table of the console as a download. */
export function csvFile<Row>(
  name: string,
  columns: CsvColumns<Row>,
  pages: AsyncIterable<Row[]> | Row[][],
): { name: string; type: string; content: Readable } {
  const asText = (value: unknown): string => (value instanceof Date ? value.toISOString() : String(value ?? ''));
  async function* table(): AsyncGenerator<string[][]> {
    yield [Object.keys(columns)];
    for await (const rows of pages) yield rows.map((row) => Object.values(columns).map((cell) => asText(cell(row))));
  }
  const content = Readable.from(csvText(table(), { bom: true }));
  return { name: `${name}.csv`, type: 'text/csv; charset=utf-8', content };
}
