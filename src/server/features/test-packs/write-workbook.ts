// Spreadsheet libraries keep a whole sheet in memory, which takes hundreds of megabytes for 100,000 packs.
// This writer streams the sheet instead.
import type { Readable } from 'node:stream';
import { escapeXml } from '../../../domain/soap/xml.ts';
import { zipStream } from '../../platform/formats/zip-stream.ts';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const SHEET = 'worksheets/sheet1.xml';
const COLUMN_WIDTH = 26;

function relationships(targets: Record<string, string>): string {
  const list = Object.entries(targets).map(
    ([type, target], index) => `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list.join('')}</Relationships>`;
}

const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
/** Number format 49 is text, so a cell keeps its leading zeros even when it is edited. */
const textStyle = (fontId: number): string =>
  `<xf numFmtId="49" fontId="${fontId}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
const [TEXT, HEADING] = [1, 2];

const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Default Extension="xml" ContentType="application/xml"/>
    <Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>
    <Override PartName="/xl/${SHEET}" ContentType="${TYPE}.worksheet+xml"/>
    <Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/></Types>`,
  '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
  'xl/_rels/workbook.xml.rels': relationships({ worksheet: SHEET, styles: 'styles.xml' }),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews>
    <sheets><sheet name="Test packs" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  'xl/styles.xml': `<styleSheet ${MAIN}><fonts count="2">${font('')}${font('<b/>')}</fonts>
    <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
    <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
    <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
    <cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>${textStyle(0)}${textStyle(1)}</cellXfs>
    <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
};

function sheetStart(columns: number): string {
  return `${DECLARATION}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">
    <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
    <cols><col min="1" max="${columns}" width="${COLUMN_WIDTH}" customWidth="1"/></cols><sheetData>`;
}

/** Cells are inline strings, which are never run as formulas. Only the columns A to Z are supported. */
function writeRow(values: string[], number: number): string {
  const style = number === 1 ? HEADING : TEXT;
  const cells = values.map(
    (value, index) =>
      `<c r="${String.fromCharCode(65 + index)}${number}" s="${style}" t="inlineStr"><is><t>${escapeXml(value)}</t></is></c>`,
  );
  return `<row r="${number}">${cells.join('')}</row>`;
}

async function* writeSheet(pages: AsyncIterable<string[][]>): AsyncGenerator<string> {
  let written = 0;
  for await (const rows of pages) {
    if (written === 0) yield sheetStart(rows[0]?.length ?? 1);
    yield rows.map((row) => writeRow(row, ++written)).join('');
  }
  yield '</sheetData></worksheet>';
}

/** Writes an xlsx file with one sheet of text cells. The first row contains the column names. */
export function writeWorkbook(pages: AsyncIterable<string[][]>): Readable {
  const fixed = Object.entries(FIXED_PARTS).map(([name, xml]) => ({ name, content: [DECLARATION + xml] }));
  return zipStream([...fixed, { name: `xl/${SHEET}`, content: writeSheet(pages) }], new Date());
}
