import type { ProtocolDraft } from '../../../contract/baseline.ts';
import type { Protocol } from '../../../contract/protocol.ts';
import type { Grading } from '../../../domain/baseline/grade.ts';
import { verdictInWords } from '../../../domain/baseline/progress.ts';
import { operationOf } from '../../../domain/operations.ts';
import type { Platform } from '../../platform/platform.ts';
import { accountOfUser } from '../accounts/account.ts';
import { findCountry } from '../site/countries.ts';
import type { Baseline } from './baseline.ts';
import { contactOf } from './carry-over.ts';
import { blankAnswers } from './country-answers.ts';
import { withEarlierText } from './earlier-protocols.ts';
import { type Run, readRun, revisionOfRun } from './evidence.ts';

type CaseFacts = Pick<Protocol['appendix'][number], 'testDate' | 'result' | 'serialNumbers' | 'steps' | 'stepResults'>;

function factsOf({ plan, calls }: Run, { testCase, verdict, steps: grades }: Grading['cases'][number]): CaseFacts {
  const steps = plan.filter((step) => step.testCase === testCase);
  const used = steps.flatMap(({ attempts }, index) => attempts[grades[index]?.attempt ?? -1] ?? []);
  const times = calls
    .filter((call) => grades.some(({ nmvsTrxId }) => nmvsTrxId === call.nmvsTrxId))
    .map(({ startDate }) => startDate);
  return {
    testDate: times.sort().at(-1),
    result: verdict === 'PASSED' ? 'pass' : 'fail',
    serialNumbers: [...new Set(used.map(({ serialNumber }) => serialNumber))].join('  '),
    steps: steps.map(({ step, operation, instruction }) => `${step} (${operation}) ${instruction}`).join('\n'),
    stepResults: grades
      .map(({ step, verdict: outcome, actual }) => `${step} ${verdictInWords(outcome)}${actual ? `. ${actual}` : ''}`)
      .join('\n'),
  };
}

/** Fills the protocol from the tester's profile and the log, and keeps what was typed into the product's last protocol. */
export async function prefillProtocol(platform: Platform, baseline: Baseline, userId: string): Promise<ProtocolDraft> {
  const { db, config } = platform;
  const run = await readRun(platform, baseline, false);
  const contact = contactOf(await accountOfUser(db, userId));
  const { name: countryName, chapter8Required } = await findCountry(db, baseline.country);
  const tester = `${contact.firstName} ${contact.lastName}`;
  const cases = run.grading.cases.map((graded) => ({ testCase: graded.testCase, ...factsOf(run, graded) }));
  const untouched: Protocol = {
    testInfo: {
      productName: baseline.productName,
      productVersions: baseline.productVersion,
      responsibleNmvo: `NMVO of ${countryName}`,
      environment: `Sandbox (Shared-Int-1) at ${config.sandboxUrl}`,
      interfaceVersion: run.interfaceVersions.join(', '),
    },
    answers: blankAnswers(baseline.requirements),
    contact,
    results: cases.map(({ testCase, testDate, result }) => ({
      testCase,
      tester,
      relevantForProduction: 'yes',
      testedAt: testDate,
      result,
    })),
    appendix: cases.map((facts) => ({
      description: operationOf(facts.testCase).title,
      applicableInProduction: 'yes',
      tester,
      ...facts,
      systemDate: facts.testDate,
      testPack: run.set.name,
    })),
  };
  return {
    ...(await withEarlierText(db, baseline, untouched, userId)),
    untouched,
    revision: revisionOfRun(run),
    chapter8Required,
    questions: baseline.requirements?.questions ?? [],
    countryName,
  };
}
