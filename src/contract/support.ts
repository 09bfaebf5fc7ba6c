import { z } from 'zod';
import { isoCountry } from './application.ts';
import { testResult } from './call-log.ts';
import {
  blankable,
  countryCode,
  email,
  idParams,
  instant,
  line,
  paragraphs,
  personName,
  readRevision,
} from './fields.ts';
import { paged, pageRequest } from './paging.ts';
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
const REQUEST_STATUSES = keysOf(REQUEST_STATUS_LABELS);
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

const reply = z.object({
  by: z.string(),
  at: z.string(),
  message: z.string(),
  /** Left out if the answer's mail was not followed. */
  mail: z.enum(MAIL_STATES).optional(),
  /** The mail server's own words, if it refused the mail. */
  refusal: z.string().optional(),
});
export type SupportReply = z.output<typeof reply>;

const supportRequest = z.object({
  id: z.string(),
  reference: z.string(),
  status: z.enum(REQUEST_STATUSES),
  signedIn: z.boolean(),
  form: z.custom<ContactForm>().describe('The contact form, as it was sent'),
  replies: z.array(reply),
  createdAt: instant,
});

const receipt = z.object({ reference: z.string() });

export const supportRoutes = routes({
  askAsGuest: {
    method: 'POST',
    path: '/user/contact/no_auth',
    summary: 'Write to support',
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
    summary: 'Write to support, and optionally attach one of the caller’s transactions',
    access: 'supplier',
    needs: 'read',
    throttle: 'mail',
    body: contactForm.extend({ nmvsTrxId: blankable(line(100)) }),
    status: 201,
    response: receipt,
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
    response: supportRequest.extend({ transaction: testResult.nullable(), revision: z.string() }),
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
