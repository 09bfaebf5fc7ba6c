import { z } from 'zod';
import { CHECKS, SHOWN_VALUES } from '../domain/checks/names.ts';
import { sandboxUserId } from './credentials.ts';
import { anyId, blankable, line } from './fields.ts';
import { routes } from './route.ts';

export const checkName = line(20).toUpperCase().pipe(z.enum(CHECKS));

export const checkRoutes = routes({
  report: {
    method: 'POST',
    path: '/baseline/package/report',
    summary: 'Report what the software showed for each pack of the ANSWERS check. Answers 409 for a second report',
    access: 'pipeline',
    body: z.object({
      packageId: anyId,
      reports: z
        .array(z.object({ serialNumber: line(100), shown: z.enum(SHOWN_VALUES), alertId: blankable(line(200)) }))
        .max(100),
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
