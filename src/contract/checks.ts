import { z } from 'zod';
import { MIN_ALERT_ID_LENGTH, plainAlertId } from '../domain/checks/answers-report.ts';
import { CHECKS, SHOWN_VALUES } from '../domain/checks/names.ts';
import { sandboxUserId } from './credentials.ts';
import { anyId, blankable, line } from './fields.ts';
import { routes } from './route.ts';

export const checkName = line(20).toUpperCase().pipe(z.enum(CHECKS));

const packReport = z.object({
  serialNumber: line(100),
  shown: line(50)
    .overwrite((typed) => typed.toUpperCase().replace(/[ -]/g, '_'))
    .pipe(z.enum(SHOWN_VALUES))
    .describe(`One of ${SHOWN_VALUES.join(', ')}`),
  alertId: blankable(
    line(200).refine(
      (typed) => plainAlertId(typed).length >= MIN_ALERT_ID_LENGTH,
      `Give the whole alert id, or at least its last ${MIN_ALERT_ID_LENGTH} characters.`,
    ),
  ),
});

export const checkRoutes = routes({
  report: {
    method: 'POST',
    path: '/baseline/package/report',
    summary: 'Report what the software showed for each pack of the ANSWERS check. Answers 409 for a second report',
    access: 'pipeline',
    body: z.object({
      packageId: anyId,
      reports: z.array(packReport).max(100),
    }),
  },
  startCredentials: {
    method: 'POST',
    path: '/baseline/package/start-credentials',
    summary: 'Start the CREDENTIALS check for a sandbox user',
    access: 'pipeline',
    body: z.object({ packageId: anyId, userId: sandboxUserId }),
  },
});
