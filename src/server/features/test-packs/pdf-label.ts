import bwipjs from 'bwip-js';
import { dataMatrixOptions, type PackCode } from '../../../domain/gs1.ts';
import { INK, type Pdf } from '../../platform/pdf.ts';

/** As vector shapes in one path, so that it stays sharp at any size and shows no seams. */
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

export const LABEL = { width: 253, height: 90 };
const CODE_SIZE = 62;

/** A pack's GS1 DataMatrix beside its values, as on a real pack. */
export function drawLabel(pdf: Pdf, pack: PackCode, caption: string, x: number, y: number): void {
  pdf
    .roundedRect(x, y, LABEL.width - 6, LABEL.height - 6, 4)
    .lineWidth(0.5)
    .stroke(INK.rule);
  drawMatrix(pdf, dataMatrixOptions(pack), x + 11, y + 11, CODE_SIZE);
  const left = x + CODE_SIZE + 23;
  pdf
    .font('bold')
    .fontSize(7.5)
    .fillColor(INK.brand)
    .text(caption, left, y + 10, { width: LABEL.width - CODE_SIZE - 32, height: 10, ellipsis: true });
  const lines = [
    `PC  ${pack.productCode}`,
    `SN  ${pack.serialNumber}`,
    `LOT ${pack.batchId}`,
    `EXP ${pack.expiryDate}`,
  ];
  pdf.font('mono').fontSize(9).fillColor(INK.text);
  for (const [index, line] of lines.entries()) pdf.text(line, left, y + 25 + index * 12, { lineBreak: false });
}
