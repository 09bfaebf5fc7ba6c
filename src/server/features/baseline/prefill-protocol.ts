import type { ProtocolDraft } from '../../../contract/baseline.ts';
import { isoCountryName } from '../../../contract/iso-countries.ts';
import type { Protocol } from '../../../contract/protocol.ts';
import type { Grading } from '../../../domain/baseline/grade.ts';
import { operationOf } from '../../../domain/operations.ts';
import type { Platform } from '../../platform/platform.ts';
import { accountOfSupplier, toApplicant } from '../accounts/account.ts';
import { findCountry } from '../site/countries.ts';
import { type Baseline, submissionsOf } from './baseline.ts';
import { blankAnswers } from './country-answers.ts';
import { type Run, readEvidence, readRun, revisionOfRun } from './evidence.ts';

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
      .map(
        ({ step, verdict: outcome, actual }) =>
          `${step} ${outcome.toLowerCase().replace('_', ' ')}${actual ? `. ${actual}` : ''}`,
      )
      .join('\n'),
  };
}

/** Fills the protocol from the profile and the log, and keeps what was typed into the previous online protocol. */
export async function prefillProtocol(platform: Platform, baseline: Baseline): Promise<ProtocolDraft> {
  const { db, config } = platform;
  const run = await readRun(platform, baseline, false);
  const { companyName, address, firstName, lastName, email, phone } = toApplicant(
    await accountOfSupplier(db, baseline.supplierId),
  );
  const { name: countryName, chapter8Required } = await findCountry(db, baseline.country);
  const lastOnline = (await submissionsOf(db, baseline.id)).find(({ kind }) => kind === 'ONLINE');
  const postal = [address.street, address.complement, `${address.zip} ${address.city}`, isoCountryName(address.country)]
    .filter(Boolean)
    .join(', ');
  const tester = `${firstName} ${lastName}`;
  const cases = run.grading.cases.map((graded) => ({ testCase: graded.testCase, ...factsOf(run, graded) }));
  const fillIn = (earlier?: Protocol | null): Protocol => ({
    testInfo: {
      productName: baseline.productName,
      productVersions: baseline.productVersion,
      responsibleNmvo: `NMVO of ${countryName}`,
      environment: `Sandbox (Shared-Int-1) at ${config.sandboxUrl}`,
      ...earlier?.testInfo,
      interfaceVersion: [...new Set(run.calls.map(({ version }) => version))].sort().join(', '),
    },
    answers: blankAnswers(baseline.requirements),
    contact: {
      companyName,
      companyAddress: postal,
      firstName,
      lastName,
      address: postal,
      email,
      phone,
      ...earlier?.contact,
    },
    results: cases.map(({ testCase, testDate, result }) => ({
      tester,
      relevantForProduction: 'yes',
      ...earlier?.results.find((entry) => entry.testCase === testCase),
      testCase,
      testedAt: testDate,
      result,
    })),
    recommendations: earlier?.recommendations,
    appendix: cases.map((facts) => ({
      description: operationOf(facts.testCase).title,
      applicableInProduction: 'yes',
      tester,
      ...earlier?.appendix.find((entry) => entry.testCase === facts.testCase),
      ...facts,
      systemDate: facts.testDate,
      testPack: run.set.name,
    })),
  });
  return {
    protocol: fillIn(lastOnline && (await readEvidence(db, lastOnline)).protocol),
    untouched: fillIn(),
    revision: revisionOfRun(run),
    chapter8Required,
    questions: baseline.requirements?.questions ?? [],
    countryName,
  };
}
