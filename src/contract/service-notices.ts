// A service notice reaches every supplier of a country, and stays on its pages until it is acknowledged.
import { z } from 'zod';
import { mailingProgress } from './articles.ts';
import { answerFormat, countryCode, idParams, instant, line, paragraphs } from './fields.ts';
import { paged, pageQuery } from './paging.ts';
import { routes } from './route.ts';

const notice = z.object({
  id: z.string(),
  countryName: z.string(),
  title: z.string(),
  content: z.string().describe('Markdown'),
  sentAt: instant,
});
const acknowledgement = { acknowledgedAt: instant.nullable(), acknowledgedBy: z.string().nullable() };

const sentNotice = notice.extend({
  sentBy: z.string(),
  withdrawnAt: instant.nullable(),
  suppliers: z.int(),
  acknowledged: z.int(),
  mails: mailingProgress,
});

export const subjectOfNotice = (countryName: string, title: string): string =>
  `Service notice for ${countryName}: ${title}`;

export const serviceNoticeRoutes = routes({
  own: {
    method: 'GET',
    path: '/user/notices',
    summary: 'The service notices that the company has received, newest first',
    access: 'supplier',
    topic: 'notices',
    query: pageQuery.extend({ open: z.literal('true').optional().describe('Only those that nobody has acknowledged') }),
    response: paged(notice.extend(acknowledgement)),
  },
  acknowledge: {
    method: 'POST',
    path: '/user/notices/:id/acknowledge',
    summary: 'Acknowledge a service notice for the whole company',
    access: 'supplier',
    params: idParams,
  },
  audience: {
    method: 'GET',
    path: '/console/service-notices/audience',
    summary: 'How many suppliers and people a service notice for this country would reach',
    access: 'reviewer',
    topic: 'registrations',
    query: z.object({ country: countryCode }),
    response: z.object({ suppliers: z.int(), recipients: z.int() }),
  },
  send: {
    method: 'POST',
    path: '/console/service-notices',
    summary:
      'Send a service notice to every accepted supplier of a country. The same notice again within a day is not sent twice',
    access: 'reviewer',
    body: z.object({ country: countryCode, title: line(200), content: paragraphs(5000) }),
    status: 201,
    response: sentNotice.extend({
      isRepeat: z.boolean().describe('Nothing was sent, and the other fields describe the earlier notice'),
    }),
  },
  list: {
    method: 'GET',
    path: '/console/service-notices',
    summary: 'The service notices of the reviewer’s countries, newest first',
    access: 'reviewer',
    topic: 'notices',
    query: pageQuery,
    response: paged(sentNotice),
  },
  one: {
    method: 'GET',
    path: '/console/service-notices/:id',
    summary: 'One service notice',
    access: 'reviewer',
    topic: 'notices',
    params: idParams,
    response: sentNotice,
  },
  receipts: {
    method: 'GET',
    path: '/console/service-notices/:id/suppliers',
    summary: 'The suppliers that got a service notice, and who has acknowledged it',
    access: 'reviewer',
    topic: 'notices',
    params: idParams,
    query: pageQuery.extend({ acknowledged: z.enum(['true', 'false']).optional(), format: answerFormat }),
    response: paged(
      z.object({ supplierId: z.string(), companyName: z.string(), email: z.string(), ...acknowledgement }),
    ),
    orCsv: true,
  },
  withdraw: {
    method: 'POST',
    path: '/console/service-notices/:id/withdraw',
    summary: 'Take a service notice off the suppliers’ pages, and stop the mails that still wait',
    access: 'reviewer',
    params: idParams,
  },
});
