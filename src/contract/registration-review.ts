import { z } from 'zod';
import { assignee, mineFilter } from './assignments.ts';
import { askedAt, waitingForFilter } from './comments.ts';
import { applicant, countryRegistration, product } from './company.ts';
import { REJECTION_REASONS } from './errors.ts';
import { blankable, countryCode, idParams, instant, line, paragraphs, readRevision } from './fields.ts';
import { paged, pageRequest } from './paging.ts';
import { routes } from './route.ts';
import { COUNTRY_STATUSES } from './vocabulary.ts';

const DECISIONS = ['ACCEPTED', 'REJECTED', 'REJECTED_PERMANENTLY'] as const;

export const CANNOT_ACCEPT_DEACTIVATED =
  'This supplier is deactivated, so it cannot be accepted. An administrator must activate it first.';

const queueItem = countryRegistration.extend({
  id: z.string(),
  email: z.string(),
  companyName: z.string(),
  contactName: z.string(),
  software: z.array(product),
  deactivatedAt: instant.nullable(),
  assignee,
  askedAt,
});

const pastDecision = z.object({
  status: z.enum(DECISIONS),
  reason: z.enum(REJECTION_REASONS).nullable(),
  message: z.string().nullable(),
  decidedBy: z.string(),
  decidedAt: z.string(),
});
export type PastDecision = z.output<typeof pastDecision>;

export const registrationReviewRoutes = routes({
  queue: {
    method: 'GET',
    path: '/console/registrations',
    summary: 'Registrations in the reviewer’s countries, longest waiting first',
    access: 'reviewer',
    topic: 'registrations',
    q: z.object({
      status: z.enum(COUNTRY_STATUSES).optional(),
      country: blankable(countryCode),
      search: blankable(line(200)),
      mine: mineFilter,
      waitingFor: waitingForFilter,
      ...pageRequest,
    }),
    response: paged(queueItem),
  },
  one: {
    method: 'GET',
    path: '/console/registrations/:id',
    summary: 'A whole application, with its likely duplicates',
    access: 'reviewer',
    topic: 'registrations',
    params: idParams,
    response: queueItem.extend({
      supplierId: z.string(),
      applicant,
      furtherRemarks: z.string().nullable(),
      revision: z.string(),
      termsVersion: z.int(),
      termsAcceptedAt: instant,
      decisions: z.array(pastDecision),
      changes: z
        .array(z.object({ id: z.int(), at: instant, label: z.string(), before: z.string(), after: z.string() }))
        .describe('The newest 100 changes to the company’s details and to this country’s products, newest first'),
      duplicates: z.array(queueItem.extend({ shares: z.array(z.string()) })),
    }),
  },
  decide: {
    method: 'POST',
    path: '/console/registrations/:id/decision',
    summary:
      'Accept or reject a registration. Answers 409 if it is already decided, has changed since `revision`, or would accept a deactivated supplier',
    access: 'reviewer',
    params: idParams,
    body: z.object({
      status: z.enum(DECISIONS),
      reason: z.enum(REJECTION_REASONS).optional(),
      message: blankable(paragraphs(2000)),
      revision: readRevision,
    }),
  },
  setSupplierActive: {
    method: 'PUT',
    path: '/console/suppliers/:id/active',
    summary: 'Deactivate a supplier, or activate it again',
    access: 'admin',
    params: idParams,
    body: z.object({ active: z.boolean() }),
  },
});
