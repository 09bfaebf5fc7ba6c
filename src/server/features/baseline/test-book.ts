import type { PlanStep } from '../../../domain/baseline/plan.ts';
import { publicPlans } from '../../../domain/checks/all-checks.ts';
import { operationOf } from '../../../domain/operations.ts';
import { SCENARIOS } from '../../../domain/scenarios.ts';
import { formatDate } from '../../../domain/time.ts';
import { type Pdf, renderPdf, writeTitle } from '../../platform/formats/pdf.ts';
import { writeHeading, writeParagraph } from '../../platform/formats/pdf-blocks.ts';
import type { PackSet } from '../../sandbox/packs/pack-sets.ts';
import { drawLabels } from '../test-packs/pdf-label.ts';
import { writeChecks } from './test-book-checks.ts';
import { describeOperation, makeRoomForLabels } from './test-book-layout.ts';

async function writeStep(
  pdf: Pdf,
  { testCase, step, operation, instruction, expected, resultOf, attempts: [packs = []] }: PlanStep,
): Promise<void> {
  makeRoomForLabels(pdf, resultOf ? 0 : packs.length, step === 'T1' ? 130 : 90);
  if (step === 'T1') writeHeading(pdf, `Test case ${testCase}: ${operationOf(testCase).title}`);
  writeHeading(pdf, `${step}: ${describeOperation(operation)}`, 2);
  writeParagraph(pdf, `${instruction}\nExpected result: ${expected}.`);
  if (resultOf) return;
  await drawLabels(
    pdf,
    packs.map((pack) => [
      pack,
      `${testCase} ${step}: ${pack.operation ? describeOperation(pack.operation) : SCENARIOS[pack.scenario].purpose}`,
    ]),
  );
}

/** The test book lists each step with its instruction, the codes to scan and the expected result. */
export function renderTestBook(set: PackSet): Promise<Buffer> {
  return renderPdf(`Baseline test book: ${set.name}`, async (pdf) => {
    writeTitle(
      pdf,
      'Baseline test book',
      `${set.name}: ${set.productName} ${set.productVersion}, created on ${formatDate(set.createdAt, 'UTC')}.`,
    );
    writeParagraph(
      pdf,
      'You can run the test cases in any order. Within a test case, run the steps in the order given. You do not need to write down their results, because the portal grades each step from the sandbox’s log. If a step fails, open it in the portal to see the reason and to get spare packs.',
    );
    for (const step of set.plan ?? []) await writeStep(pdf, step);
    await writeChecks(pdf, publicPlans(set.checks));
  });
}
