import { stringify } from 'csv-stringify/sync';

/** A spreadsheet never runs a cell as a formula. Excel needs `bom` to read letters outside ASCII. */
export async function* csvText(pages: AsyncIterable<string[][]>, { bom = false } = {}): AsyncGenerator<string> {
  let isFirst = true;
  for await (const rows of pages) {
    yield stringify(rows, { record_delimiter: 'windows', escape_formulas: true, bom: bom && isFirst });
    isFirst = false;
  }
}
