import { z } from 'zod';
import { assignee, mineFilter } from './assignments.ts';
import { protocolFileQuery, revoked, submission } from './baseline.ts';
import { testResult } from './call-log.ts';
import { askedAt, waitingForFilter } from './comments.ts';
import { anyId, blankable, countryCode, idParams, instant, line, paragraphs } from './fields.ts';
import { plan } from './grading.ts';
import { paged, pageRequest } from './paging.ts';
import { approval, protocolResponse } from './protocol.ts';
import { requirements } from './requirements.ts';
import { routes } from './route.ts';
import { warnings } from './submission-warnings.ts';
import { CERTIFICATION_STATUSES } from './vocabulary.ts';

const queueItem = z.object({
  id: z.string(),
  supplierId: z.string(),
  email: z.string(),
  companyName: z.string(),
  productName: z.string(),
  productVersion: z.string(),
  country: z.string(),
  countryName: z.string(),
  status: z.enum(CERTIFICATION_STATUSES),
  revoked,
  assignee,
  askedAt,
  updatedAt: instant,
});

const place = z.object({ testCase: line(20).toUpperCase(), step: blankable(line(20).toUpperCase()) });

export const baselineReviewRoutes = routes({
  queue: {
    method: 'GET',
    path: '/console/baselines',
    summary: 'Baselines in the reviewer’s countries, longest waiting first',
    access: 'reviewer',
    topic: 'baselines',
    q: z.object({
      status: z.enum(CERTIFICATION_STATUSES).optional(),
      revoked: revoked.optional(),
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
    path: '/console/baselines/:id',
    summary: 'A baseline with its submissions, newest first',
    access: 'reviewer',
    topic: 'baselines',
    params: idParams,
    response: queueItem.extend({ certificateId: z.string().optional(), submissions: z.array(submission) }),
  },
  submission: {
    method: 'GET',
    path: '/console/submissions/:id',
    summary:
      'The evidence stored with a submission, where it disagrees with the log, and which requirements it does not meet',
    access: 'reviewer',
    params: idParams,
    response: warnings.extend({
      plan,
      protocol: protocolResponse.nullable(),
      answers: z
        .array(z.object({ id: z.string(), question: z.string().optional(), answer: z.string().optional() }))
        .describe('The answers to the country’s own questions'),
      requirements: requirements.nullable().describe('Null for a baseline from before the checks'),
      interfaceVersions: z.array(z.string()),
      calls: z.array(testResult),
      screenshots: z.array(z.object({ testCase: z.string(), step: z.string(), sha256: z.string() })),
    }),
  },
  protocolFile: {
    method: 'GET',
    path: '/console/submissions/:id/protocol',
    summary: 'The protocol of a submission',
    access: 'reviewer',
    params: idParams,
    query: protocolFileQuery,
    response: 'file',
  },
  evidence: {
    method: 'GET',
    path: '/console/submissions/:id/evidence',
    summary: 'The evidence file of a submission',
    access: 'reviewer',
    params: idParams,
    response: 'file',
  },
  decide: {
    method: 'POST',
    path: '/console/baselines/:id/decision',
    summary:
      'Certify or deny the newest submission. Answers 409 if it is already decided, or if its id is not `submissionId`',
    access: 'reviewer',
    params: idParams,
    body: z.object({
      status: z.enum(['CERTIFIED', 'CERTIFICATION_DENIED']),
      message: blankable(paragraphs(2000)),
      approval: approval.optional(),
      submissionId: anyId.optional(),
      waivers: z
        .array(z.string())
        .max(500)
        .optional()
        .describe(
          'The reasons of the waivers that were read. If the submission has others by now, certifying gets 409',
        ),
    }),
  },
  waive: {
    method: 'POST',
    path: '/console/submissions/:id/waivers',
    summary: 'Waive a step or a check of the submission that is in review. The certificate shows the reason',
    access: 'reviewer',
    params: idParams,
    body: place.extend({ reason: line(300) }),
    status: 201,
  },
  withdrawWaiver: {
    method: 'DELETE',
    path: '/console/submissions/:id/waivers',
    summary: 'Withdraw a waiver before the decision',
    access: 'reviewer',
    params: idParams,
    query: place,
  },
  revoke: {
    method: 'POST',
    path: '/console/baselines/:id/revoke',
    summary: 'Revoke the certificate. The supplier may then submit again. Answers 409 if its id is not `certificateId`',
    access: 'reviewer',
    params: idParams,
    body: z.object({ message: paragraphs(2000), certificateId: anyId.optional() }),
  },
});
