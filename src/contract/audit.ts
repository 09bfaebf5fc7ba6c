import { z } from 'zod';
import { blankable, instant, line } from './fields.ts';
import { paged, pageRequest } from './paging.ts';
import { TEAM_ROLE_LABELS } from './roles.ts';
import { routes } from './route.ts';
import { COUNTRY_STATUS_LABELS, REJECTION_REASON_LABELS, STAFF_ROLE_LABELS } from './vocabulary.ts';

/** The words that the console uses for the codes in an entry's details. The search finds them too. */
export const DETAIL_LABELS: Record<string, Record<string, string>> = {
  status: COUNTRY_STATUS_LABELS,
  reason: REJECTION_REASON_LABELS,
  role: { ...STAFF_ROLE_LABELS, ...TEAM_ROLE_LABELS },
};

const auditEntry = z.object({
  id: z.string(),
  at: instant,
  actor: z.string(),
  /** The name of the member of staff who had that address at the time. */
  actorName: z.string().nullable(),
  action: z.string(),
  subject: z.string(),
  details: z.record(z.string(), z.unknown()),
  /** The name of the supplier that the subject belongs to. Null if there is none, or if its account was deleted. */
  companyName: z.string().nullable(),
  product: z.string().nullable(),
  countryName: z.string().nullable(),
});
export type AuditEntry = z.output<typeof auditEntry>;

const time = instant.refine(
  (date) => date.getUTCFullYear() >= 1 && date.getUTCFullYear() <= 9999,
  'The year must be from 1 to 9999.',
);

const auditSearch = z.object({
  ...pageRequest,
  search: blankable(line(200)),
  actor: blankable(line(254)),
  action: blankable(line(100)),
  from: time.optional(),
  to: time.optional(),
});
export type AuditSearch = z.output<typeof auditSearch>;

/**
 * These routes are for administrators only, because the trail covers every country and includes colleagues' sign-ins.
 */
export const auditRoutes = routes({
  search: {
    method: 'GET',
    path: '/console/audit',
    summary: 'Search the audit trail, newest first',
    access: 'admin',
    topic: 'site',
    q: auditSearch,
    response: paged(auditEntry),
  },
  actions: {
    method: 'GET',
    path: '/console/audit/actions',
    summary: 'The actions that occur in the audit trail',
    access: 'admin',
    topic: 'site',
    response: z.array(z.string()),
  },
});
