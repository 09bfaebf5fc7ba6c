// The conversation between a supplier and its reviewers about a baseline or a registration.
import { z } from 'zod';
import { blankable, countryCode, idParams, instant, line, optionalOrNull, paragraphs } from './fields.ts';
import { routes } from './route.ts';

export const MAX_COMMENT_LENGTH = 4000;
/** For one baseline or registration. Internal notes are counted apart, so that the limit tells nothing of them. */
export const MAX_COMMENTS = 500;

const comment = z.object({
  id: z.string(),
  text: z.string(),
  testCase: z.string().optional().describe('A test case, or the name of a check'),
  step: z.string().optional(),
  by: z.string().describe('The author’s name at that time'),
  side: z.enum(['SUPPLIER', 'STAFF']),
  at: instant,
  question: z.boolean(),
  awaitsAnswer: z.boolean().describe('It is a question, and the review waits for the supplier'),
});
const staffComment = comment.extend({ internal: z.boolean() });
export type Comment = z.output<typeof staffComment>;

const text = paragraphs(MAX_COMMENT_LENGTH);
const place = { testCase: blankable(line(20).toUpperCase()), step: blankable(line(20).toUpperCase()) };
const staffOptions = {
  internal: optionalOrNull(z.boolean()).describe('Only staff see it'),
  question: optionalOrNull(z.boolean()).describe('The review then waits for the supplier’s answer'),
};

/** Everything that a comment can have. Each route takes a part of it. */
export const newComment = z.object({ text, ...place, ...staffOptions });
export type NewComment = z.output<typeof newComment>;

const countryParams = z.object({ country: countryCode });
export const linkQuery = z.object({ t: line(400) });

export const commentRoutes = routes({
  ofBaseline: {
    method: 'GET',
    path: '/baseline/status/:id/comments',
    summary: 'The comments on a baseline, oldest first',
    access: 'pipeline',
    topic: 'comments',
    params: idParams,
    response: z.array(comment),
  },
  onBaseline: {
    method: 'POST',
    path: '/baseline/status/:id/comments',
    summary: 'Comment on a baseline or on one of its steps. This answers the reviewer’s open questions',
    access: 'pipeline',
    params: idParams,
    body: z.object({ text, ...place }),
    status: 201,
    response: comment,
  },
  ofRegistration: {
    method: 'GET',
    path: '/user/registrations/:country/comments',
    summary: 'The comments on the registration for a country, oldest first',
    access: 'supplier',
    topic: 'comments',
    params: countryParams,
    response: z.array(comment),
  },
  onRegistration: {
    method: 'POST',
    path: '/user/registrations/:country/comments',
    summary: 'Comment on the registration for a country. This answers the reviewer’s open questions',
    access: 'supplier',
    params: countryParams,
    body: z.object({ text }),
    status: 201,
    response: comment,
  },
  ofLinkedRegistration: {
    method: 'GET',
    path: '/user/registration-comments',
    summary: 'The comments on a registration, by the mailed link of an applicant who cannot sign in',
    access: 'public',
    topic: 'comments',
    query: linkQuery,
    response: z.object({ countryName: z.string(), comments: z.array(comment) }),
  },
  onLinkedRegistration: {
    method: 'POST',
    path: '/user/registration-comments',
    summary: 'Comment on a registration, by the mailed link of an applicant who cannot sign in',
    access: 'public',
    query: linkQuery,
    body: z.object({ text }),
    status: 201,
    response: comment,
  },
  openQuestions: {
    method: 'GET',
    path: '/user/open-questions',
    summary: 'The baselines and registrations whose review waits for the company’s answer',
    access: 'supplier',
    topic: 'comments',
    response: z.array(
      z.object({
        kind: z.enum(['BASELINE', 'REGISTRATION']),
        id: z.string(),
        country: z.string(),
        title: z.string(),
        askedAt: instant,
      }),
    ),
  },
});

export const commentReviewRoutes = routes({
  ofBaseline: {
    method: 'GET',
    path: '/console/baselines/:id/comments',
    summary: 'The comments and internal notes on a baseline, oldest first',
    access: 'reviewer',
    topic: 'comments',
    params: idParams,
    response: z.array(staffComment),
  },
  onBaseline: {
    method: 'POST',
    path: '/console/baselines/:id/comments',
    summary: 'Write a comment, a question or an internal note on a baseline or on one of its steps',
    access: 'reviewer',
    params: idParams,
    body: newComment,
    status: 201,
    response: staffComment,
  },
  ofRegistration: {
    method: 'GET',
    path: '/console/registrations/:id/comments',
    summary: 'The comments and internal notes on a registration, oldest first',
    access: 'reviewer',
    topic: 'comments',
    params: idParams,
    response: z.array(staffComment),
  },
  onRegistration: {
    method: 'POST',
    path: '/console/registrations/:id/comments',
    summary: 'Write a comment, a question or an internal note on a registration',
    access: 'reviewer',
    params: idParams,
    body: z.object({ text, ...staffOptions }),
    status: 201,
    response: staffComment,
  },
});

/** For a queue whose entries can wait for the supplier. */
export const waitingForFilter = z
  .enum(['REVIEWER', 'SUPPLIER'])
  .optional()
  .describe('SUPPLIER gives the entries with an open question, and REVIEWER the others');
export const askedAt = instant.nullable().describe('Set while the review waits for the supplier’s answer');
