import { setImmediate } from 'node:timers/promises';
import bwipjs from 'bwip-js';
import { dataMatrixOptions, type Label, NHRN_IDENTIFIER, partsOf } from '../../../domain/label.ts';
import { INK, MARGIN, makeRoom, type Pdf } from '../../platform/formats/pdf.ts';
import { printable } from '../../platform/formats/pdf-fonts.ts';

/** Draws the code as one vector path, so that it is sharp at any size and has no gaps between its squares. */
export function drawMatrix(
  pdf: Pdf,
  options: Parameters<typeof bwipjs.toSVG>[0],
  x: number,
  y: number,
  size: number,
): void {
  const [{ pixs, pixx }] = bwipjs.raw(options) as unknown as [{ pixs: number[]; pixx: number }];
  pdf
    .save()
    .translate(x, y)
    .scale(size / pixx);
  for (const [index, isDark] of pixs.entries()) {
    if (isDark) pdf.rect(index % pixx, Math.floor(index / pixx), 1, 1);
  }
  pdf.fill('#000').restore();
}

export const LABEL_HEIGHT = 90;
const LABEL_WIDTH = 253;
const CODE_SIZE = 62;
const VALUES_HEIGHT = 50;

/** A barcode, with a caption and some lines of text beside it. */
export interface PrintedCode {
  matrix: Parameters<typeof drawMatrix>[1];
  caption: string;
  lines: string[];
}

function drawCode(pdf: Pdf, { matrix, caption, lines }: PrintedCode, x: number, y: number): void {
  pdf
    .roundedRect(x, y, LABEL_WIDTH - 6, LABEL_HEIGHT - 6, 4)
    .lineWidth(0.5)
    .stroke(INK.rule);
  drawMatrix(pdf, matrix, x + 11, y + 11, CODE_SIZE);
  const left = x + CODE_SIZE + 23;
  pdf
    .font('bold')
    .fontSize(7.5)
    .fillColor(INK.brand)
    .text(printable(caption), left, y + 10, { width: LABEL_WIDTH - CODE_SIZE - 32, height: 10, ellipsis: true });
  pdf.font('mono').fontSize(9).fillColor(INK.text);
  for (const [index, line] of lines.entries())
    pdf.text(line, left, y + 25 + (index * VALUES_HEIGHT) / lines.length, { lineBreak: false });
}

/**
 * Draws two labels in each row. Encoding a label takes milliseconds, so this yields to the event loop after each row.
 */
export async function drawCodes(pdf: Pdf, codes: PrintedCode[]): Promise<void> {
  for (let first = 0; first < codes.length; first += 2) {
    makeRoom(pdf, LABEL_HEIGHT);
    const top = pdf.y;
    for (const [column, code] of codes.slice(first, first + 2).entries())
      drawCode(pdf, code, MARGIN + column * (LABEL_WIDTH + 7), top);
    pdf.y = top + LABEL_HEIGHT;
    await setImmediate();
  }
}

/** Draws each pack's Data Matrix beside its values, as on a real pack. */
export function drawLabels(pdf: Pdf, labels: [pack: Label, caption: string][]): Promise<void> {
  const codes = labels.map(([pack, caption]) => ({
    matrix: dataMatrixOptions(pack.scheme, partsOf(pack)),
    caption,
    lines: [
      `${pack.scheme === 'PPN' ? 'PPN' : 'PC '} ${pack.productCode}`,
      `SN  ${pack.serialNumber}`,
      `LOT ${pack.batchId}`,
      `EXP ${pack.expiryDate}`,
      ...(pack.nhrn ? [`NHRN (${NHRN_IDENTIFIER}) ${pack.nhrn}`] : []),
    ],
  }));
  return drawCodes(pdf, codes);
}
