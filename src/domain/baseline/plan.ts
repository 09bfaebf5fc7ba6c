import type { PackCode } from '../gs1.ts';
import type { Scheme } from '../label.ts';
import { isBulk, operationOf } from '../operations.ts';
import type { Answer, Scenario } from '../scenarios.ts';
import type { PackUse, StepDefinition, TestCase } from './test-cases.ts';

export interface PlannedPack extends PackCode {
  scenario: Scenario;
  scheme: Scheme;
  operation?: string | undefined;
  expects: Answer;
}

export interface PlanStep {
  testCase: string;
  step: string;
  operation: string;
  instruction: string;
  expected: string;
  after?: string | undefined;
  resultOf?: string | undefined;
  /** The packs of the first attempt, then the packs of each spare attempt. */
  attempts: PlannedPack[][];
}

/** A plan is stored with its set, so that a later release cannot change what a baseline required. */
export type Plan = PlanStep[];

const ATTEMPTS = 3;

export function describeAnswer({
  returnCode,
  state,
  reason,
}: {
  returnCode: string;
  state?: string;
  reason?: string | null | undefined;
}): string {
  return [returnCode, state && `pack ${state}`, reason].filter(Boolean).join(', ');
}

/** For example: "8 × NMVS_SUCCESS, pack ACTIVE; 1 × …" */
export function describeAnswers(answers: Parameters<typeof describeAnswer>[0][]): string {
  const texts = answers.map(describeAnswer);
  return [...new Set(texts)].map((text) => `${texts.filter((other) => other === text).length} × ${text}`).join('; ');
}

function expectation({ operation, resultOf, packs }: StepDefinition): string {
  const answers = packs.map(({ expects }) => expects);
  if (resultOf) return describeAnswers(answers);
  return isBulk(operationOf(operation)) ? 'NMVS_SUCCESS, as the acknowledgement' : answers.map(describeAnswer).join();
}

/** `issue` creates a new pack. Each case and each attempt has its own packs, so cases can run in any order. */
export function planCase({ code, steps }: TestCase, issue: (scenario: Scenario) => PackCode): PlanStep[] {
  const issued = new Map<string, PackCode>();
  function packFor({ slot, scenario, operation, expects }: PackUse, attempt: number): PlannedPack {
    const pack = issued.get(`${attempt} ${slot}`) ?? issue(scenario);
    issued.set(`${attempt} ${slot}`, pack);
    const { productCode, batchId, expiryDate, serialNumber } = pack;
    return { scenario, scheme: 'GTIN', productCode, batchId, expiryDate, serialNumber, operation, expects };
  }
  return steps.map((definition, index) => {
    const { packs, ...rest } = definition;
    const attempts = Array.from({ length: ATTEMPTS }, (_, attempt) => packs.map((use) => packFor(use, attempt)));
    return { testCase: code, step: `T${index + 1}`, ...rest, expected: expectation(definition), attempts };
  });
}

export function casesOf(plan: Plan): string[] {
  return [...new Set(plan.map(({ testCase }) => testCase))];
}
