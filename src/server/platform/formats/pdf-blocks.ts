import { contentWidth, INK, MARGIN, makeRoom, type Pdf } from './pdf.ts';
import { printable } from './pdf-fonts.ts';

const LABEL_WIDTH = 160;
const PADDING = 4;

export function writeHeading(pdf: Pdf, text: string, level: 1 | 2 = 1): void {
  // Room for the first lines too, so that no heading ends a page.
  makeRoom(pdf, 90);
  pdf
    .moveDown(level === 1 ? 1 : 0.7)
    .font('bold')
    .fontSize(level === 1 ? 12.5 : 10)
    .fillColor(INK.brand)
    .text(printable(text), MARGIN, pdf.y)
    .moveDown(0.35);
}

export function writeParagraph(pdf: Pdf, text: string): void {
  pdf
    .font('regular')
    .fontSize(9)
    .fillColor(INK.text)
    .text(printable(text), MARGIN, pdf.y, { width: contentWidth(pdf), lineGap: 2 })
    .moveDown(0.5);
}

/** Rows of label and value, with lines between them. A long value continues on the next page. */
export function writeFacts(pdf: Pdf, facts: [label: string, value: string][]): void {
  const valueBox = { width: contentWidth(pdf) - LABEL_WIDTH };
  const labelBox = { width: LABEL_WIDTH - 10 };
  pdf.font('regular').fontSize(8.5);
  for (const [label, value] of facts.map(([name, text]) => [name, printable(text)] as const)) {
    makeRoom(
      pdf,
      Math.min(Math.max(pdf.heightOfString(value, valueBox), pdf.heightOfString(label, labelBox)) + 2 * PADDING, 120),
    );
    const { page } = pdf;
    const top = pdf.y + PADDING;
    const labelEnd = pdf.fillColor(INK.muted).text(label, MARGIN, top, labelBox).y;
    const valueEnd = pdf.fillColor(INK.text).text(value || ' ', MARGIN + LABEL_WIDTH, top, valueBox).y;
    pdf.y = (pdf.page === page ? Math.max(labelEnd, valueEnd) : valueEnd) + PADDING;
    pdf
      .moveTo(MARGIN, pdf.y)
      .lineTo(MARGIN + contentWidth(pdf), pdf.y)
      .lineWidth(0.4)
      .stroke(INK.rule);
  }
  pdf.x = MARGIN;
}
