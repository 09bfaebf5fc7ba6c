import { z } from 'zod';
import { isoCountry } from './application.ts';
import { assignee, mineFilter } from './assignments.ts';
import { protocolFileQuery, scanLabels } from './baseline.ts';
import { testResult } from './call-log.ts';
import { linkQuery } from './comments.ts';
import {
  anyId,
  blankable,
  countryCode,
  email,
  idParams,
  instant,
  line,
  paragraphs,
  personName,
  readRevision,
  uploadedFile,
} from './fields.ts';
import { paged, pageQuery, pageRequest } from './paging.ts';
import { routes } from './route.ts';
import { keysOf, SALUTATIONS } from './vocabulary.ts';

export const CONTACT_REASONS = [
  'Access/Login',
  'Alert',
  'Baseline testing',
  'Certificate',
  'Documentation',
  'Endpoints',
  'Error messages',
  'Incident',
  'NMVS Web GUI',
  'SOAP UI request',
  'Test packs',
  'WSDL files',
  'General questions',
  'Other',
] as const;
export const ENVIRONMENT_LABELS = { sandbox: 'Sandbox', iqe: 'Integrated quality environment', prd: 'Production' };
export const URGENCY_LABELS = { important: 'Important', medium: 'Medium', low: 'Low' };
export const REQUEST_STATUS_LABELS = { OPEN: 'Open', ANSWERED: 'Answered', CLOSED: 'Closed' };
export const REQUEST_STATUSES = keysOf(REQUEST_STATUS_LABELS);
export type RequestStatus = keyof typeof REQUEST_STATUS_LABELS;

export const contactForm = z.object({
  salutation: blankable(z.enum(SALUTATIONS)),
  firstName: personName,
  lastName: personName,
  email,
  companyName: blankable(line(200)),
  phone: blankable(line(40)),
  country: isoCountry,
  reason: z.enum(CONTACT_REASONS),
  environment: z.enum(keysOf(ENVIRONMENT_LABELS)),
  application: line(200),
  priority: z.enum(keysOf(URGENCY_LABELS)),
  description: paragraphs(10_000),
});
export type ContactForm = z.output<typeof contactForm>;

/** `REFUSED`: the mail server will not take this mail. `FAILED`: it could not be reached for about a day. */
const MAIL_STATES = ['WAITING', 'RETRYING', 'MAILED', 'REFUSED', 'FAILED'] as const;
export type MailState = (typeof MAIL_STATES)[number];
export const isUndelivered = (state: MailState | undefined): boolean => state === 'REFUSED' || state === 'FAILED';

/** For one request. */
export const MAX_REPLIES = 100;
export const MAX_FILES = 10;
export const FILE_KINDS = 'PDF, DOCX, ODT, PNG or JPEG';

const attachedFile = z.object({
  id: z.string(),
  name: z.string(),
  type: z.string(),
  size: z.int(),
  scanLabels,
  flagged: z.boolean(),
});
export type AttachedFile = z.output<typeof attachedFile>;

const sharedReply = z.object({
  by: z.string(),
  at: z.string(),
  message: z.string(),
  fromSender: z.literal(true).optional().describe('Absent in an answer of the staff'),
  file: attachedFile.optional(),
});

const reply = sharedReply.extend({
  /** Left out if the answer's mail was not followed. */
  mail: z.enum(MAIL_STATES).optional(),
  /** The mail server's own words, if it refused the mail. */
  refusal: z.string().optional(),
});
export type SupportReply = z.output<typeof reply>;

const ownRequest = z.object({
  id: z.string(),
  reference: z.string(),
  status: z.enum(REQUEST_STATUSES),
  form: z.custom<ContactForm>().describe('The contact form, as it was sent'),
  replies: z.array(sharedReply).describe('The answers, and the sender’s own replies, oldest first'),
  nmvsTrxId: z.string().nullable().describe('The call that was attached'),
  createdAt: instant,
});

const supportRequest = ownRequest.extend({
  signedIn: z.boolean(),
  country: z.string(),
  assignee,
  replies: z.array(reply),
});

const replyForm = z
  .object({ message: blankable(paragraphs(10_000)), file: uploadedFile.optional() })
  .refine(({ message, file }) => message || file, { path: ['message'], error: 'Write a reply, or attach a file.' });
export type ReplyForm = z.output<typeof replyForm>;

const fileParams = idParams.extend({ fileId: anyId });

const receipt = z.object({ reference: z.string() });
const REPEATED = 'The same form again within a day gives the same reference, as long as nobody has answered it';

export const supportRoutes = routes({
  askAsGuest: {
    method: 'POST',
    path: '/user/contact/no_auth',
    summary: `Write to support. A private link to the request is mailed. ${REPEATED}`,
    access: 'public',
    captcha: true,
    throttle: 'mail',
    body: contactForm,
    status: 201,
    response: receipt,
  },
  ask: {
    method: 'POST',
    path: '/user/contact/auth',
    summary: `Write to support, and optionally attach one of the caller’s transactions. ${REPEATED}`,
    access: 'supplier',
    needs: 'read',
    throttle: 'mail',
    body: contactForm.extend({ nmvsTrxId: blankable(line(100)) }),
    status: 201,
    response: receipt.extend({ id: z.string() }),
  },
  ownRequests: {
    method: 'GET',
    path: '/user/contact/requests',
    summary:
      'The company’s support requests with their answers, newest first. A list shorter than `limit` is the last page',
    access: 'supplier',
    topic: 'support',
    query: pageQuery.extend({ limit: pageQuery.shape.limit.unwrap().default(100) }),
    response: z.array(ownRequest),
  },
  ownRequest: {
    method: 'GET',
    path: '/user/contact/requests/:id',
    summary: 'One of the company’s support requests',
    access: 'supplier',
    topic: 'support',
    params: idParams,
    response: ownRequest,
  },
  reply: {
    method: 'POST',
    path: '/user/contact/requests/:id/replies',
    summary: `Reply, and optionally attach a file: ${FILE_KINDS}, up to 20 MB. This opens the request again`,
    access: 'supplier',
    needs: 'read',
    multipart: true,
    params: idParams,
    body: replyForm,
    status: 201,
  },
  ownFile: {
    method: 'GET',
    path: '/user/contact/requests/:id/files/:fileId',
    summary: 'A file of one of the company’s support requests',
    access: 'supplier',
    params: fileParams,
    query: protocolFileQuery,
    response: 'file',
  },
  linkedRequest: {
    method: 'GET',
    path: '/user/contact/linked',
    summary: 'A guest’s support request, by its mailed link',
    access: 'public',
    topic: 'support',
    query: linkQuery,
    response: ownRequest,
  },
  linkedReply: {
    method: 'POST',
    path: '/user/contact/linked/replies',
    summary: 'Reply to a guest’s support request, by its mailed link',
    access: 'public',
    throttle: 'guestReplies',
    multipart: true,
    query: linkQuery,
    body: replyForm,
    status: 201,
  },
  linkedFile: {
    method: 'GET',
    path: '/user/contact/linked/files/:id',
    summary: 'A file of a guest’s support request, by its mailed link',
    access: 'public',
    params: idParams,
    query: linkQuery.extend(protocolFileQuery.shape),
    response: 'file',
  },
  queue: {
    method: 'GET',
    path: '/console/support',
    summary: 'Support requests from the reviewer’s countries, oldest first',
    access: 'reviewer',
    topic: 'support',
    q: z.object({
      status: z.enum(REQUEST_STATUSES).optional(),
      country: blankable(countryCode),
      search: blankable(line(200)),
      mine: mineFilter,
      ...pageRequest,
    }),
    response: paged(supportRequest),
  },
  one: {
    method: 'GET',
    path: '/console/support/:id',
    summary: 'A support request with its transaction',
    access: 'reviewer',
    topic: 'support',
    params: idParams,
    response: supportRequest.extend({
      transaction: testResult.nullable(),
      revision: z.string(),
      supplierId: z.string().nullable().describe('Set if the sender’s company has applied to the caller’s countries'),
      answerGoesTo: z.string().describe('The address of the person who wrote last'),
    }),
  },
  file: {
    method: 'GET',
    path: '/console/support/:id/files/:fileId',
    summary: 'A file that the sender has attached',
    access: 'reviewer',
    params: fileParams,
    query: protocolFileQuery,
    response: 'file',
  },
  answer: {
    method: 'POST',
    path: '/console/support/:id/answer',
    summary: 'Mail an answer, close the request, or both',
    access: 'reviewer',
    params: idParams,
    body: z
      .object({ message: blankable(paragraphs(10_000)), close: z.boolean().default(false), revision: readRevision })
      .refine(({ message, close }) => message || close, {
        path: ['message'],
        error: 'Write an answer, or close the request.',
      }),
  },
});
