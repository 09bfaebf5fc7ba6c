// What a certificate says, in words for a pharmacist. The page, the list and the PDF all use them.

import { CHECKS, type CheckName, isCheckName } from '../domain/checks/names.ts';
import { describePlace } from '../domain/checks/waivers.ts';
import type { CertificateClaims } from './certificates.ts';

type Claims = Pick<
  CertificateClaims,
  'countryName' | 'verdict' | 'interfaceVersions' | 'checks' | 'requiredChecks' | 'waivers' | 'notWaived'
>;

const OUTCOME_LABELS = {
  PASSED: 'Passed',
  FAILED: 'Failed',
  INCOMPLETE: 'Not completed',
  WAIVED: 'Not passed, waived',
  ABSENT: 'Not part of this test',
};
export type StatementOutcome = keyof typeof OUTCOME_LABELS;

export interface Statement {
  /** What was asked of the software, in a few words. */
  subject: string;
  outcome: StatementOutcome;
  label: string;
  text: string;
}

/** `ability` completes the sentence "This certificate does not show that the software …". */
const CHECK_WORDS: Record<CheckName, { subject: string; passed: string; ability: string }> = {
  ANSWERS: {
    subject: 'Showing the right result for a pack (as the tester reported)',
    passed:
      'The software showed the right result for twelve test packs, including good, expired, recalled, withdrawn and unknown ones. This rests on the report of the supplier’s tester, to whom the portal did not show the right results beforehand.',
    ability: 'warns its user about a pack that must not be supplied',
  },
  LABELS: {
    subject: 'Reading different barcodes',
    passed:
      'The software sent the right product code, batch, expiry date and serial number for test barcodes with different layouts.',
    ability: 'reads the different barcode layouts that are printed on packs',
  },
  RECOVERY: {
    subject: 'Recovering from failures',
    passed: 'The software finished its work after a simulated outage, a lost reply and a slow result.',
    ability: 'finishes its work after an outage, a lost reply or a slow result',
  },
  CREDENTIALS: {
    subject: 'Renewing its own access',
    passed: 'The software changed its password, accepted new terms of use and renewed its connection certificate.',
    ability: 'can renew its password and its connection certificate',
  },
};

const BEFORE_THE_CHECKS =
  'This test started before the portal had its four checks, so they were not part of it. The certificate does not show what the software displays to its user, which barcodes it reads, how it recovers from failures, or whether it renews its own access.';

export const CERTIFICATE_LIMITS =
  'The test used test packs and a simulator, and not a national system. It covers only this version of the product.';

function statement(subject: string, outcome: StatementOutcome, text: string): Statement {
  return { subject, outcome, label: OUTCOME_LABELS[outcome], text };
}

/** What is waived in the test cases or checks that `isPart` matches, and whether that is all that has not passed. */
function waiversIn(
  { waivers = [], notWaived = [] }: Claims,
  isPart: (name: string) => boolean,
): { sentences: string[]; coversAll: boolean } {
  const sentences = waivers
    .filter(({ testCase }) => isPart(testCase))
    .map(
      ({ reason, ...place }) =>
        `The reviewer waived ${place.step ? 'step' : 'the check'} ${describePlace(place)}: “${reason}”`,
    );
  return { sentences, coversAll: sentences.length > 0 && !notWaived.some(isPart) };
}

function aboutCases(claims: Claims): Statement {
  const { verdict } = claims;
  const subject = 'Sending the right requests';
  if (verdict === 'PASSED')
    return statement(subject, 'PASSED', 'The software sent the right request in every step of the test cases.');
  const { sentences, coversAll } = waiversIn(claims, (name) => !isCheckName(name));
  const summary = coversAll
    ? 'The software sent the right request in every step of the test cases that was not waived.'
    : 'Not every step of the test cases passed. The reviewer approved the test anyway.';
  const outcome = coversAll ? 'WAIVED' : verdict === 'FAILED' ? 'FAILED' : 'INCOMPLETE';
  return statement(subject, outcome, [summary, ...sentences].join('\n'));
}

function aboutCheck(claims: Claims, name: CheckName): Statement {
  const { checks, requiredChecks, countryName } = claims;
  const { subject, passed, ability } = CHECK_WORDS[name];
  const verdict = checks?.find(({ check }) => check === name)?.verdict ?? 'INCOMPLETE';
  if (verdict === 'PASSED') return statement(subject, verdict, passed);
  const result = verdict === 'FAILED' ? 'The software failed this check.' : 'This check was not run, or not finished.';
  const requirement = requiredChecks?.includes(name)
    ? `${countryName} required it, and the reviewer made an exception.`
    : `${countryName} did not require it.`;
  const { sentences, coversAll } = waiversIn(claims, (part) => part === name);
  const summary = `${result} This certificate does not show that the software ${ability}. ${requirement}`;
  return statement(subject, coversAll ? 'WAIVED' : verdict, [summary, ...sentences].join('\n'));
}

/** One statement for the test cases, and then one for each check. */
export function statementsOf(claims: Claims): Statement[] {
  const checks = claims.checks?.length
    ? CHECKS.map((check) => aboutCheck(claims, check))
    : [statement('Results on screen, barcodes, failures and renewals', 'ABSENT', BEFORE_THE_CHECKS)];
  return [aboutCases(claims), ...checks];
}

/** A reader who stops at "valid" must not miss that the most important check has not passed. */
export function safetyWarningOf({ checks = [] }: Claims): string | undefined {
  if (checks.some(({ check, verdict }) => check === 'ANSWERS' && verdict === 'PASSED')) return undefined;
  return `This certificate does not show that the software ${CHECK_WORDS.ANSWERS.ability}.`;
}

export function describeInterfaceVersions({ interfaceVersions }: Pick<Claims, 'interfaceVersions'>): string {
  if (!interfaceVersions) return 'Not recorded in this certificate';
  return interfaceVersions.length > 0 ? `Tested with ${interfaceVersions.join(' and ')}` : 'None was tested';
}
