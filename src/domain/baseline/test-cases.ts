import { ACTIONS, type Action, operationOf, type PackReason } from '../operations.ts';
import { ACTIVE, type Answer, inactive, SCENARIOS, type Scenario } from '../scenarios.ts';

/** How a step uses a pack. Steps of one case that name the same slot use the same pack. */
export interface PackUse {
  slot: string;
  scenario: Scenario;
  expects: Answer;
  /** The item's own operation. It is set only in a mixed bulk. */
  operation?: string;
}

export interface StepDefinition {
  operation: string;
  instruction: string;
  packs: PackUse[];
  /** The step that must have passed first. */
  after?: string;
  /** For a step that fetches a bulk's result: the step that sent the bulk. */
  resultOf?: string;
}

export interface TestCase {
  code: string;
  title: string;
  forPharmacies: boolean;
  forWholesalers: boolean;
  steps: StepDefinition[];
}

const use = (slot: string, scenario: Scenario, expects = SCENARIOS[scenario].verifyAnswers): PackUse => ({
  slot,
  scenario,
  expects,
});
const codeOf = (name: string | undefined): string => name?.slice(0, 4) ?? '';

/** Each text completes the sentence "Mark a pack as …". */
const MARKED_AS: Record<PackReason, string> = {
  SUPPLIED: 'dispensed',
  DESTROYED: 'destroyed',
  EXPORTED: 'exported',
  SAMPLE: 'a sample',
  FREESAMPLE: 'a free sample',
  LOCKED: 'locked',
  STOLEN: 'stolen',
};

const PACKS_TO_VERIFY: [Scenario, string][] = [
  ['ACTIVE', 'an active pack'],
  ['ACTIVE_DAY_ZERO', 'a pack whose expiry day is 00'],
  ['ACTIVE_SPECIAL_CHARACTERS', 'a pack with special characters in its serial number'],
  ['SUPPLIED_ELSEWHERE', 'a pack that was dispensed elsewhere'],
  ['EXPIRED', 'an expired pack'],
  ['RECALLED', 'a recalled pack'],
  ['WITHDRAWN', 'a pack of a withdrawn product'],
  ['UNKNOWN_SERIAL', 'a pack with an unknown serial number'],
  ['UNKNOWN_PRODUCT', 'a pack of an unknown product'],
];

function singleSteps({ sets, names }: Action): StepDefinition[] {
  const operation = codeOf(names.single);
  if (!sets)
    return PACKS_TO_VERIFY.map(([scenario, what]) => ({
      operation,
      instruction: `Verify ${what}.`,
      packs: [use(scenario, scenario)],
    }));
  const mark = {
    operation,
    instruction: `Mark an active pack as ${MARKED_AS[sets]}.`,
    packs: [use('own', 'ACTIVE', inactive(sets))],
  };
  if (!names.undo) {
    return [
      mark,
      { operation: 'G110', after: 'T1', instruction: 'Verify the pack of T1.', packs: mark.packs },
      {
        operation,
        instruction: `Try to mark a pack that was dispensed elsewhere as ${MARKED_AS[sets]}.`,
        packs: [use('other', 'SUPPLIED_ELSEWHERE', inactive('SUPPLIED', 'NMVS_NC_PCK_22'))],
      },
    ];
  }
  const undo = codeOf(names.undo);
  const other = (code: Answer['returnCode']): PackUse[] => [
    use('other', `${sets}_ELSEWHERE` as Scenario, inactive(sets, code)),
  ];
  return [
    mark,
    { operation: undo, after: 'T1', instruction: 'Undo T1 for the same pack.', packs: [use('own', 'ACTIVE', ACTIVE)] },
    {
      operation,
      instruction: `Repeat T1 with a pack that another user has already marked as ${MARKED_AS[sets]}.`,
      packs: other('NMVS_NC_PCK_22'),
    },
    {
      operation: undo,
      after: 'T3',
      instruction: 'Try to undo the other user’s change to the pack of T3.',
      packs: other('NMVS_NC_PCK_21'),
    },
  ];
}

function withResult(submit: StepDefinition, step: string, operation: string): StepDefinition[] {
  return [
    submit,
    {
      operation,
      resultOf: step,
      instruction: `Fetch the result of ${step}, with its NMVSTrxId as the ticket.`,
      packs: submit.packs,
    },
  ];
}

function bulkSteps({ sets, names }: Action): StepDefinition[] {
  const eight = (expects: Answer): PackUse[] =>
    Array.from({ length: 8 }, (_, index) => use(`own ${index}`, 'ACTIVE', expects));
  const packs = [
    ...eight(sets ? inactive(sets) : ACTIVE),
    use('unknown', 'UNKNOWN_SERIAL'),
    use('other', 'SUPPLIED_ELSEWHERE', inactive('SUPPLIED', sets && 'NMVS_NC_PCK_22')),
  ];
  const instruction = `${sets ? `Mark ten packs of one batch as ${MARKED_AS[sets]}` : 'Verify ten packs of one batch'}, in one bulk. One pack is unknown and one is inactive.`;
  const undo = {
    operation: codeOf(names.bulkUndo),
    after: 'T1',
    instruction: 'Undo T1 for the eight packs that succeeded, in one bulk.',
    packs: eight(ACTIVE),
  };
  return [
    ...withResult({ operation: codeOf(names.bulk), instruction, packs }, 'T1', 'G188'),
    ...(names.bulkUndo ? withResult(undo, 'T3', 'G188') : []),
  ];
}

const MIXED_BULK: StepDefinition = {
  operation: 'G195',
  instruction: 'Submit these six items in one mixed bulk, each with its own operation. One pack is unknown.',
  packs: [
    { operation: 'G110', ...use('verified', 'ACTIVE') },
    { operation: 'G120', ...use('dispensed', 'ACTIVE', inactive('SUPPLIED')) },
    { operation: 'G120', ...use('returned', 'ACTIVE', inactive('SUPPLIED')) },
    { operation: 'G121', ...use('returned', 'ACTIVE') },
    { operation: 'G130', ...use('destroyed', 'ACTIVE', inactive('DESTROYED')) },
    { operation: 'G110', ...use('unknown', 'UNKNOWN_SERIAL') },
  ],
};

function testCase(
  name: string | undefined,
  forPharmacies: boolean,
  forWholesalers: boolean,
  steps: StepDefinition[],
): TestCase {
  const { code, title } = operationOf(codeOf(name));
  return { code, title, forPharmacies, forWholesalers, steps };
}

export const TEST_CASES: readonly TestCase[] = [
  ...ACTIONS.flatMap((action) => [
    testCase(action.names.single, !action.wholesaleOnly, true, singleSteps(action)),
    testCase(action.names.bulk, false, true, bulkSteps(action)),
  ]),
  testCase('G195', true, false, withResult(MIXED_BULK, 'T1', 'G196')),
];

/** A supplier that serves only "others" gets the pharmacy cases. */
export function casesFor(endCustomers: readonly string[]): TestCase[] {
  const wholesale = endCustomers.includes('WHOLESALER');
  const retail = !wholesale || endCustomers.includes('PHARMACY') || endCustomers.includes('HOSPITAL');
  return TEST_CASES.filter(
    ({ forPharmacies, forWholesalers }) => (retail && forPharmacies) || (wholesale && forWholesalers),
  );
}
