import {
  CERTIFICATE_LIMITS,
  describeInterfaceVersions,
  safetyWarningOf,
  statementsOf,
} from '../../../contract/certificate-statements.ts';
import { type Certificate, formatCertificateDate } from '../../../contract/certificates.ts';
import { contentWidth, INK, MARGIN, makeRoom, renderPdf } from '../../platform/formats/pdf.ts';
import { writeFacts, writeHeading } from '../../platform/formats/pdf-blocks.ts';
import { printable } from '../../platform/formats/pdf-fonts.ts';
import { drawMatrix } from '../test-packs/pdf-label.ts';

const QR_SIZE = 100;

export function renderCertificate(certificate: Certificate, publicUrl: string): Promise<Buffer> {
  const { id, supplier, productName, productVersion, countryName, testCases, issuedAt, revokedAt, demo } = certificate;
  const url = `${publicUrl}/certificates/${id}`;
  const warning = revokedAt
    ? `REVOKED on ${formatCertificateDate(revokedAt)}`
    : demo && 'DEMO: issued by a demo portal, with no official value';
  const safetyWarning = safetyWarningOf(certificate);
  return renderPdf(`Baseline test certificate: ${productName} ${productVersion}`, (pdf) => {
    const line = (text: string, font: string, size: number, colour: string): unknown =>
      pdf
        .font(font)
        .fontSize(size)
        .fillColor(colour)
        .text(printable(text), MARGIN, pdf.y, { width: contentWidth(pdf) })
        .moveDown(0.45);
    pdf.rect(0, 0, pdf.page.width, 110).fill(INK.brand);
    pdf.y = 36;
    line('NMVS Supplier Portal', 'regular', 11, '#8fe3d4');
    line('Baseline test certificate', 'bold', 26, '#fff');
    pdf.y = 132;
    if (warning) line(warning, 'bold', 12, INK.bad);
    line(
      revokedAt ? 'This certificate is not valid. It certified that' : 'This certifies that',
      'regular',
      11,
      INK.muted,
    );
    line(`${productName} ${productVersion}`, 'bold', 22, INK.text);
    line(`by ${supplier}`, 'regular', 14, INK.text);
    line(
      `was approved for ${countryName} after a baseline test against the portal’s sandbox.`,
      'regular',
      11,
      INK.muted,
    );
    if (safetyWarning && !revokedAt) line(safetyWarning, 'bold', 11, INK.bad);
    writeHeading(pdf, 'What the test showed', 2);
    writeFacts(
      pdf,
      statementsOf(certificate).map(({ subject, label, text }) => [subject, `${label.toUpperCase()}. ${text}`]),
    );
    writeHeading(pdf, 'Details', 2);
    writeFacts(pdf, [
      ['NMVS interface version', describeInterfaceVersions(certificate)],
      ['Test cases', testCases.join(', ')],
      ['Issued', formatCertificateDate(issuedAt)],
      ['Certificate', id],
      ['SHA-256 of the evidence', certificate.evidenceSha256],
    ]);
    makeRoom(pdf, QR_SIZE + 20);
    const top = pdf.y + 18;
    drawMatrix(pdf, { bcid: 'qrcode', text: url }, MARGIN, top, QR_SIZE);
    pdf
      .font('bold')
      .fontSize(10)
      .fillColor(INK.text)
      .text('Check that it is still valid', MARGIN + QR_SIZE + 24, top + 12)
      .moveDown(0.4);
    pdf.font('regular').fontSize(8.5).fillColor(INK.brand).text(url, { link: url }).moveDown(0.6);
    pdf
      .fillColor(INK.muted)
      .text(
        `That page also contains the signed statement and explains how to verify it. ${CERTIFICATE_LIMITS} This certificate has only the authority of the organisation that operates this portal.`,
        { lineGap: 2 },
      );
  });
}
