import { z } from 'zod';
import { routes } from './route.ts';

const week = z.object({
  /** The Monday of the week, in UTC. */
  week: z.string(),
  registrations: z.int(),
  certifications: z.int(),
  downloads: z.int(),
  /** Median hours from application or submission to the decision, for those decided in this week. */
  registrationWait: z.number().nullable(),
  baselineWait: z.number().nullable(),
});
export type WeekFigures = z.output<typeof week>;

export const overviewRoutes = routes({
  weeks: {
    method: 'GET',
    path: '/console/overview',
    summary: 'The last twelve weeks in the reviewer’s countries',
    access: 'reviewer',
    topic: 'registrations',
    response: z.array(week),
  },
});
