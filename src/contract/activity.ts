import { z } from 'zod';
import { blankable, instant, line } from './fields.ts';
import { paged, pageQuery } from './paging.ts';
import { routes } from './route.ts';
import { keysOf } from './vocabulary.ts';

export const ACTIVITY_KIND_LABELS = {
  sets: 'Sets and runs',
  submissions: 'Submissions',
  credentials: 'Sandbox credentials',
  tokens: 'API tokens',
  people: 'People',
  company: 'Company',
};
export type ActivityKind = keyof typeof ACTIVITY_KIND_LABELS;
const kind = z.enum(keysOf(ACTIVITY_KIND_LABELS));

export const activityRoutes = routes({
  list: {
    method: 'GET',
    path: '/user/activity',
    summary: 'Who did what in the company, newest first',
    access: 'supplier',
    topic: 'activity',
    query: pageQuery.extend({
      kind: kind.optional(),
      actor: blankable(line(254).toLowerCase()).describe('A person’s e-mail address'),
    }),
    response: paged(
      z.object({
        id: z.int(),
        at: instant,
        kind,
        actor: z.string().describe('The e-mail address at that time. Staff are named only by their role'),
        actorName: z.string().optional(),
        byToken: z.boolean().describe('True if it was done with an API token of that person'),
        text: z.string(),
      }),
    ),
  },
});
