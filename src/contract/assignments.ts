import { z } from 'zod';
import { anyId, countryCode, idParams } from './fields.ts';
import { routes } from './route.ts';

const colleague = z.object({ id: z.string(), name: z.string() });
export type Colleague = z.output<typeof colleague>;

export const assignee = colleague.nullable();
export const mineFilter = z.boolean().optional().describe('Only the entries that are assigned to the caller');

const assigning = {
  method: 'PUT',
  access: 'reviewer',
  params: idParams,
  body: z.object({ staffId: anyId.nullable().describe('Null leaves it unassigned') }),
} as const;

export const assignmentRoutes = routes({
  colleagues: {
    method: 'GET',
    path: '/console/colleagues',
    summary: 'The staff to whom an entry of this country can be assigned',
    access: 'reviewer',
    topic: 'site',
    query: z.object({ country: countryCode }),
    response: z.array(colleague),
  },
  registration: { ...assigning, path: '/console/registrations/:id/assignee', summary: 'Assign a registration' },
  baseline: { ...assigning, path: '/console/baselines/:id/assignee', summary: 'Assign a baseline' },
  request: { ...assigning, path: '/console/support/:id/assignee', summary: 'Assign a support request' },
});
