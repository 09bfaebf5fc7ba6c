import { verdictInWords } from '../../../domain/baseline/progress.ts';
import type { CheckStepGrade } from '../../../domain/checks/check.ts';
import { CHECKS_INTRO, describeProgress, NO_CHECKS, shownVerdict } from '../../../domain/checks/describe-checks.ts';
import { CHECK_TITLES } from '../../../domain/checks/names.ts';
import { describeShown } from '../../../domain/checks/shown-choices.ts';
import { makeRoom, type Pdf } from '../../platform/formats/pdf.ts';
import { writeFacts, writeHeading, writeParagraph } from '../../platform/formats/pdf-blocks.ts';
import type { Evidence } from './evidence.ts';

function describeStep({ instruction, reported, truth, actual, nmvsTrxIds }: CheckStepGrade): string {
  const comparison = reported && truth && `Reported: ${describeShown(reported)}. Truth: ${describeShown(truth)}.`;
  const calls = nmvsTrxIds.length > 0 && `NMVSTrxId: ${nmvsTrxIds.join(', ')}`;
  return [instruction, comparison, actual, calls].filter(Boolean).join('\n');
}

/** Without `evidence`, it writes the note for the blank protocol. */
export function writeChecks(pdf: Pdf, evidence: Evidence | undefined): void {
  writeHeading(pdf, 'Checks', 2);
  if (!evidence) {
    writeParagraph(pdf, 'Do not fill in the checks. The portal adds their verdicts to the evidence when you submit.');
    return;
  }
  const { checks } = evidence.grading;
  writeParagraph(pdf, checks.length > 0 ? CHECKS_INTRO : NO_CHECKS);
  for (const grade of checks) {
    makeRoom(pdf, 130);
    writeHeading(pdf, `${grade.check}: ${CHECK_TITLES[grade.check].claim}`, 2);
    writeFacts(pdf, [
      ['Verdict of the check', `${verdictInWords(grade.verdict)}. ${describeProgress(grade)}.`],
      ...grade.steps.map((step): [string, string] => [
        `${step.step} ${verdictInWords(shownVerdict(step))}`,
        describeStep(step),
      ]),
    ]);
  }
}

export function writeScreenshotDigests(pdf: Pdf, { screenshots }: Evidence): void {
  if (screenshots.length === 0) return;
  writeHeading(pdf, 'SHA-256 of each screenshot', 2);
  writeFacts(
    pdf,
    screenshots.map(({ testCase, step, sha256 }) => [`${testCase} ${step}`, sha256]),
  );
}
