// The chapters of the test book for the checks. They are written from the public plans, so they hold no secret.
import type { PublicPlans } from '../../../domain/checks/all-checks.ts';
import { LABEL_FORMS } from '../../../domain/checks/label-forms.ts';
import { CHECK_TITLES, type CheckName } from '../../../domain/checks/names.ts';
import { dataMatrixOfScan } from '../../../domain/label.ts';
import type { Pdf } from '../../platform/formats/pdf.ts';
import { writeHeading, writeParagraph } from '../../platform/formats/pdf-blocks.ts';
import { drawCodes, drawLabels } from '../test-packs/pdf-label.ts';
import { describeOperation, makeRoomForLabels } from './test-book-layout.ts';

function beginChapter(pdf: Pdf, check: CheckName, instruction: string): void {
  writeHeading(pdf, `Check ${check}: ${CHECK_TITLES[check].claim}`);
  writeParagraph(pdf, instruction);
}

async function writeAnswers(pdf: Pdf, { packs }: NonNullable<PublicPlans['ANSWERS']>): Promise<void> {
  makeRoomForLabels(pdf, packs.length, 110);
  beginChapter(
    pdf,
    'ANSWERS',
    'The states of these packs are secret. Verify each pack with G110, and write down what your software shows: OK to supply, inactive, expired, recalled, withdrawn, unknown pack, or no answer. If it shows an alert ID, write down at least its last six characters. Then enter all twelve results in the portal, under Baseline Testing, step 4.',
  );
  await drawLabels(
    pdf,
    packs.map((pack) => [pack, `${pack.step}, shown: ________________________`]),
  );
}

async function writeLabels(pdf: Pdf, { scans }: NonNullable<PublicPlans['LABELS']>): Promise<void> {
  makeRoomForLabels(pdf, scans.length, 200);
  beginChapter(
    pdf,
    'LABELS',
    'Scan each label, and verify the pack with G110. The values are not printed, because your software must read them from the code.',
  );
  writeParagraph(pdf, LABEL_FORMS.map(({ instruction }, index) => `L${index + 1}: ${instruction}`).join('\n'));
  await drawCodes(
    pdf,
    scans.map((scan, index) => ({ matrix: dataMatrixOfScan(scan), caption: `LABELS L${index + 1}`, lines: [] })),
  );
}

async function writeRecovery(pdf: Pdf, { steps }: NonNullable<PublicPlans['RECOVERY']>): Promise<void> {
  makeRoomForLabels(pdf, 1, 170);
  beginChapter(
    pdf,
    'RECOVERY',
    'Each failure is tied to its pack, so you do not have to set anything. The calls for one step must be at least one second apart, also when your software asks for a result.',
  );
  for (const { step, operation, instruction, packs } of steps) {
    makeRoomForLabels(pdf, packs.length, 75);
    writeHeading(pdf, `${step}: ${describeOperation(operation)}`, 2);
    writeParagraph(pdf, instruction);
    await drawLabels(
      pdf,
      packs.map((pack) => [pack, `RECOVERY ${step}${pack.operation ? `: ${describeOperation(pack.operation)}` : ''}`]),
    );
  }
}

export async function writeChecks(pdf: Pdf, { ANSWERS, LABELS, RECOVERY, CREDENTIALS }: PublicPlans): Promise<void> {
  if (ANSWERS) await writeAnswers(pdf, ANSWERS);
  if (LABELS) await writeLabels(pdf, LABELS);
  if (RECOVERY) await writeRecovery(pdf, RECOVERY);
  if (!CREDENTIALS) return;
  makeRoomForLabels(pdf, 0, 120);
  beginChapter(
    pdf,
    'CREDENTIALS',
    'This check has no packs. Start it in the portal for one of your sandbox users. That user’s password then expires soon, new terms wait, and a new certificate is ready.\nC1: Change the password with G445, and use the new password in a later call.\nC2: Load the terms with G482, and accept them with G483.\nC3: Download the new certificate with G615, and use it in a later call.',
  );
}
