import { z } from 'zod';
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

export const grading = z.object({
  verdict,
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
