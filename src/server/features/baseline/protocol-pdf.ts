import type { SubmissionDecision } from '../../../contract/baseline.ts';
import { formatCertificateDate } from '../../../contract/certificates.ts';
import {
  APPENDIX_FIELDS,
  APPROVAL_FIELDS,
  type Approval,
  CHANGE_HISTORY,
  CHAPTERS,
  CONTACT_FIELDS,
  PROTOCOL_DATE,
  PROTOCOL_INTRO,
  PROTOCOL_VERSION,
  type ProtocolField,
  RECOMMENDATION_FIELDS,
  RESULT_FIELDS,
  showValue,
  TEST_INFO_FIELDS,
} from '../../../contract/protocol.ts';
import { TEST_CASES } from '../../../domain/baseline/test-cases.ts';
import { describeVersions } from '../../../domain/checks/requirements.ts';
import { endSentence } from '../../../domain/end-sentence.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { INK, makeRoom, type Pdf, renderPdf, writeTitle } from '../../platform/formats/pdf.ts';
import { writeFacts, writeHeading, writeParagraph } from '../../platform/formats/pdf-blocks.ts';
import { printable } from '../../platform/formats/pdf-fonts.ts';
import type { Evidence } from './evidence.ts';
import { writeChecks, writeScreenshotDigests } from './protocol-pdf-checks.ts';

interface Submitted {
  evidence: Evidence;
  evidenceSha256: string;
  approval: Approval | null;
  /** The newest decision on the submission. */
  decision: SubmissionDecision | undefined;
}

const TITLE = 'Baseline test protocol';

/** Without `values`, it prints empty space to write in, and a tick box for each choice. */
function writeFields(pdf: Pdf, fields: Record<string, ProtocolField>, values: object | null | undefined): void {
  const blank = ({ kind }: ProtocolField): string =>
    typeof kind === 'object'
      ? Object.values(kind)
          .map((choice) => `☐ ${choice}`)
          .join('     ')
      : ' \n'.repeat(kind === 'long' ? 2 : 0);
  const text = (name: string, field: ProtocolField): string =>
    values ? showValue(field, (values as Record<string, string>)[name], 'UTC') || '–' : blank(field);
  writeFacts(
    pdf,
    Object.entries(fields).map(([name, field]) => [field.label, text(name, field)]),
  );
}

/** A protocol that was refused says so in place of its approval. */
function refusalOf(decision: SubmissionDecision | undefined): string | undefined {
  if (!decision || decision.outcome === 'CERTIFIED') return undefined;
  const when = `on ${formatCertificateDate(decision.decidedAt)} by ${decision.decidedBy}`;
  return decision.outcome === 'REVOKED'
    ? `Revoked ${when}. The approval and the certificate are not valid.`
    : `Denied ${when}.`;
}

function writeCountryPart(pdf: Pdf, { interfaceVersions, requirements, protocol }: Evidence): void {
  writeFacts(pdf, [['Interface version in the log', interfaceVersions.join(', ') || '–']]);
  if (requirements) writeFacts(pdf, [['Accepted by the country', describeVersions(requirements)]]);
  const answers = protocol?.answers ?? [];
  if (answers.length > 0) writeHeading(pdf, 'The country’s questions', 2);
  writeFacts(
    pdf,
    answers.flatMap(({ question = '', answer = '–' }, index): [string, string][] => [
      [`Question ${index + 1}`, question],
      ['Answer', answer],
    ]),
  );
}

function writeChapters(pdf: Pdf, submitted: Submitted | undefined): void {
  const { protocol, grading } = submitted?.evidence ?? {};
  const chapter = (number: number): void => writeHeading(pdf, `${number}. ${CHAPTERS[number - 1]}`);
  function forEachCase(entries: { testCase: string }[] | undefined, fields: Record<string, ProtocolField>): void {
    for (const { code, title, forPharmacies, forWholesalers } of TEST_CASES) {
      const entry = entries?.find(({ testCase }) => testCase === code);
      if (entries && !entry) continue;
      const audience = [forPharmacies && 'pharmacy, hospital', forWholesalers && 'wholesaler']
        .filter(Boolean)
        .join(', ');
      makeRoom(pdf, 150);
      writeHeading(pdf, `${code} ${title} (${audience})`, 2);
      writeFields(pdf, fields, entry);
      const verdict = grading?.cases.find(({ testCase }) => testCase === code)?.verdict;
      if (verdict) writeFacts(pdf, [['Verdict of the sandbox’s log', verdict.toLowerCase()]]);
    }
  }
  chapter(1);
  writeParagraph(pdf, PROTOCOL_INTRO);
  chapter(2);
  writeParagraph(pdf, CHANGE_HISTORY);
  chapter(3);
  writeFields(pdf, TEST_INFO_FIELDS, protocol?.testInfo);
  if (submitted) writeCountryPart(pdf, submitted.evidence);
  chapter(4);
  writeFields(pdf, CONTACT_FIELDS, protocol?.contact);
  makeRoom(pdf, 200);
  chapter(5);
  forEachCase(protocol?.results, RESULT_FIELDS);
  writeChecks(pdf, submitted?.evidence);
  chapter(6);
  writeFields(pdf, RECOMMENDATION_FIELDS, protocol);
  makeRoom(pdf, 170);
  chapter(7);
  const refusal = refusalOf(submitted?.decision);
  writeParagraph(pdf, refusal ?? 'Filled in by the NMVO.');
  if (!refusal) writeFields(pdf, APPROVAL_FIELDS, submitted?.approval);
  makeRoom(pdf, 220);
  chapter(8);
  writeParagraph(
    pdf,
    protocol?.appendix.length === 0
      ? 'Not filled in.'
      : 'Some countries require this chapter. The portal tells you whether your country does.',
  );
  forEachCase(protocol?.appendix, APPENDIX_FIELDS);
  chapter(9);
}

/** Renders a submitted protocol, or the blank protocol if none is given. */
export function renderProtocol(submitted?: Submitted): Promise<Buffer> {
  const evidence = submitted?.evidence;
  const subject = evidence
    ? `${evidence.productName} ${evidence.productVersion}, by ${endSentence(evidence.supplier)} `
    : '';
  return renderPdf(
    evidence ? `${TITLE}: ${evidence.productName} ${evidence.productVersion}` : TITLE,
    (pdf) => {
      writeTitle(pdf, TITLE, `${subject}Document version ${PROTOCOL_VERSION} of ${PROTOCOL_DATE}.`);
      const refusal = refusalOf(submitted?.decision);
      if (refusal) pdf.font('bold').fontSize(11).fillColor(INK.bad).text(printable(refusal));
      writeChapters(pdf, submitted);
      if (!submitted)
        return writeParagraph(
          pdf,
          'Upload this protocol in step 5 of Baseline Testing. You can also use the online protocol there, which fills in most fields for you.',
        );
      writeFacts(pdf, [
        ['Submitted (UTC)', formatDateTime(submitted.evidence.submittedAt, { timeZone: 'UTC' })],
        ['SHA-256 of the evidence', submitted.evidenceSha256],
      ]);
      writeScreenshotDigests(pdf, submitted.evidence);
    },
    new Date(evidence?.submittedAt ?? '2019-01-14'),
  );
}
