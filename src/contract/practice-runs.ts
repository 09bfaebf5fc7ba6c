import { z } from 'zod';
import { baselineRoutes } from './baseline.ts';
import { idParams, instant } from './fields.ts';
import { grading } from './grading.ts';
import { paged, pageQuery } from './paging.ts';
import { routes } from './route.ts';
import { testPackage } from './test-packs.ts';

const practiceRun = testPackage.extend({
  verdict: grading.shape.verdict.describe('Of the test cases and the required checks together'),
  passedSteps: z.int(),
  totalSteps: z.int().describe('The steps of the test cases, without those of the checks'),
  checks: z.array(grading.shape.checks.element.pick({ check: true, required: true, verdict: true })),
  promotedAt: instant.nullable().describe('When the run became a baseline'),
  replaced: z.boolean().describe('The run became a baseline, and a newer run has taken its place'),
});
export type PracticeRun = z.output<typeof practiceRun>;

export const practiceRunRoutes = routes({
  list: {
    method: 'GET',
    path: '/baseline/practice-runs',
    summary: 'The supplier’s practice runs with their verdicts, newest first',
    access: 'pipeline',
    topic: 'log',
    query: pageQuery,
    response: paged(practiceRun),
  },
  one: {
    method: 'GET',
    path: '/baseline/practice-runs/:id',
    summary: 'One practice run',
    access: 'pipeline',
    topic: 'log',
    params: idParams,
    response: practiceRun,
  },
  promote: {
    method: 'POST',
    path: '/baseline/practice-runs/:id/promote',
    summary:
      'Make a passed practice run the baseline of its version in the active country. Answers 409 if that version has another run, unless `replace` is true',
    access: 'pipeline',
    params: idParams,
    body: z.object({ replace: z.boolean().default(false) }).nullish(),
    status: 201,
    response: baselineRoutes.one.response,
  },
});
