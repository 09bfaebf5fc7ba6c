import { z } from 'zod';
import type { PublicPlans } from '../domain/checks/all-checks.ts';
import { CHECKS, SHOWN_VALUES } from '../domain/checks/names.ts';
import { PACK_STATES, REASONS } from '../domain/operations.ts';
import { RETURN_CODE_NAMES } from '../domain/return-code-names.ts';
import { packLabel } from './test-packs.ts';

const verdict = z.enum(['PASSED', 'FAILED', 'INCOMPLETE']);

const stepGrade = z.object({
  step: z.string(),
  verdict: z.enum(['PASSED', 'FAILED', 'NOT_RUN']),
  nmvsTrxId: z.string().optional(),
  attempt: z.int().optional(),
  actual: z.string().optional(),
  spare: z.int().optional(),
});

const shown = z.object({ shown: z.enum(SHOWN_VALUES), alertId: z.string().optional() });

const checkStepGrade = stepGrade.pick({ step: true, verdict: true, nmvsTrxId: true, actual: true }).extend({
  instruction: z.string(),
  nmvsTrxIds: z.array(z.string()).describe('Every call that the verdict cites'),
  arrived: z.boolean().optional(),
  reported: shown.optional(),
  truth: shown.extend({ answer: z.string() }).optional(),
});

const checkGrade = z.object({
  check: z.enum(CHECKS),
  required: z.boolean(),
  verdict,
  attempts: z.int(),
  steps: z.array(checkStepGrade),
});

export const checkPlans = z
  .custom<PublicPlans>()
  .describe('The packs and steps of each check, as in the JSON download');

export const grading = z.object({
  verdict: verdict.describe('The verdict of the test cases. The checks have their own'),
  checks: z.array(checkGrade).describe('Empty for a run from before the checks'),
  cases: z.array(z.object({ testCase: z.string(), verdict, steps: z.array(stepGrade) })),
});

const plannedPack = packLabel.extend({
  operation: z.string().optional(),
  expects: z.object({
    returnCode: z.enum(RETURN_CODE_NAMES),
    state: z.enum(PACK_STATES),
    reason: z.enum(REASONS).optional(),
  }),
});

export const plan = z.array(
  z.object({
    testCase: z.string(),
    step: z.string(),
    operation: z.string(),
    instruction: z.string(),
    expected: z.string(),
    after: z.string().optional(),
    resultOf: z.string().optional(),
    attempts: z.array(z.array(plannedPack)),
  }),
);
