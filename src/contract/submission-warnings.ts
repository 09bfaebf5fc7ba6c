import { z } from 'zod';
import { testResult } from './call-log.ts';
import { idParams } from './fields.ts';
import { grading } from './grading.ts';
import { routes } from './route.ts';

/** The supplier and the reviewer get the same warnings. */
export const warnings = z.object({
  disagreements: z.array(z.string()).describe('Where the application, the protocol and the log differ'),
  unmet: z.array(z.string()).describe('The requirements of the country that are not met'),
});
export type Warnings = z.output<typeof warnings>;

export const warningRoutes = routes({
  beforeSubmitting: {
    method: 'GET',
    path: '/baseline/status/:id/warnings',
    summary: 'The warnings that the reviewer would get about the current log, before any protocol is compared with it',
    access: 'pipeline',
    topic: 'log',
    params: idParams,
    response: warnings.extend({
      grading,
      calls: z
        .array(testResult.pick({ businessProcessId: true, version: true, softwareName: true, softwareVersion: true }))
        .describe('The interface version and the software of each call that the verdicts cite'),
    }),
  },
  ofSubmission: {
    method: 'GET',
    path: '/baseline/submissions/:id/warnings',
    summary: 'The warnings that the reviewer gets about a submission',
    access: 'pipeline',
    params: idParams,
    response: warnings,
  },
});
