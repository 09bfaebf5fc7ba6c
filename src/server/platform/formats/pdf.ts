import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { FONTS, printable } from './pdf-fonts.ts';

export type Pdf = PDFKit.PDFDocument;

export const INK = {
  text: '#1c1917',
  muted: '#57534e',
  brand: '#0a3d3f',
  link: '#0b6b6b',
  rule: '#d6d3d1',
  wash: '#f5f4f1',
  good: '#166534',
  bad: '#b42318',
};
export const MARGIN = 44;

export function contentWidth(pdf: Pdf): number {
  return pdf.page.width - 2 * MARGIN;
}

/** Starts a new page unless this much height is left. */
export function makeRoom(pdf: Pdf, height: number): void {
  if (pdf.y + height > pdf.page.maxY()) pdf.addPage();
}

export function writeTitle(pdf: Pdf, title: string, subtitle: string): void {
  pdf.font('bold').fontSize(18).fillColor(INK.brand).text(printable(title), MARGIN, pdf.y);
  pdf
    .moveDown(0.2)
    .font('regular')
    .fontSize(9.5)
    .fillColor(INK.muted)
    .text(printable(subtitle))
    .moveDown()
    .fillColor(INK.text);
}

function writeFooters(pdf: Pdf, title: string): void {
  const { count } = pdf.bufferedPageRange();
  for (let page = 0; page < count; page += 1) {
    pdf.switchToPage(page);
    // Text below the margin would otherwise start a new page.
    pdf.page.margins.bottom = 0;
    const top = pdf.page.height - MARGIN + 10;
    pdf.font('regular').fontSize(7.5).fillColor(INK.muted);
    pdf.text(title, MARGIN, top, { width: contentWidth(pdf) - 90, height: 10, ellipsis: true });
    pdf.text(`Page ${page + 1} of ${count}`, MARGIN, top, { width: contentWidth(pdf), align: 'right' });
  }
}

/** An A4 document in the product's fonts, with its title and page numbers at the foot. */
export async function renderPdf(
  title: string,
  write: (pdf: Pdf) => void | Promise<void>,
  createdAt = new Date(),
): Promise<Buffer> {
  const pdf = new PDFDocument({
    size: 'A4',
    margin: MARGIN,
    bufferPages: true,
    lang: 'en',
    info: { Title: title, CreationDate: createdAt },
  });
  for (const [name, font] of Object.entries(FONTS)) pdf.registerFont(name, font);
  await write(pdf.font('regular'));
  writeFooters(pdf, printable(title));
  pdf.end();
  return buffer(pdf);
}
