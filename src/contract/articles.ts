// News and FAQ.
import { z } from 'zod';
import {
  blankable,
  countryCode,
  idParams,
  instant,
  line,
  mailedToken,
  paragraphs,
  readRevision,
  tidyLine,
} from './fields.ts';
import { MESSAGES } from './messages.ts';
import { paged, pageRequest } from './paging.ts';
import { routes } from './route.ts';

const FAQ_PAGE_SIZE = 5;
const ARTICLE_KINDS = ['NEWS', 'FAQ'] as const;
export type ArticleKind = (typeof ARTICLE_KINDS)[number];
export const PRIORITY_LABELS = { 1: 'Low', 2: 'Medium', 3: 'High' };

const article = z.object({
  id: z.string(),
  guid: z.string(),
  title: z.string(),
  content: z.string(),
  category: z.string().nullable(),
  countries: z.array(z.string()),
  isPublished: z.boolean(),
  sortingPriority: z.int(),
  publishedBy: z.string().nullable(),
  publishedByAlt: z.string().nullable(),
  lastEditedByAlt: z.string().nullable(),
  publishedAt: instant.nullable(),
  createdAt: instant,
  updatedAt: instant,
});

const editableArticle = article.extend({ revision: z.string() });

export const mailingProgress = z.object({
  recipients: z.int(),
  /** The mail server has accepted these. */
  mailed: z.int(),
  waiting: z.int(),
  failed: z.int(),
  /** The item was withdrawn, the reader was not a subscriber any more, or the failed job was discarded. */
  cancelled: z.int(),
});
export type MailingProgress = z.output<typeof mailingProgress>;

export const articleDetails = z
  .object({
    kind: z.enum(ARTICLE_KINDS),
    title: line(200),
    content: paragraphs(50_000),
    category: blankable(line(60)),
    /** An empty list means every country. */
    countries: z.array(countryCode).max(250).default([]),
    isPublished: z.boolean(),
    sortingPriority: z.literal([1, 2, 3, '1', '2', '3']).default(2).transform(Number),
  })
  .refine(({ kind, category }) => kind === 'NEWS' || category, { path: ['category'], error: MESSAGES.required });
export type ArticleDetails = z.output<typeof articleDetails>;

const searchText = z
  .string()
  .overwrite((text) => tidyLine(text.slice(0, 300)))
  .optional();

export const articleRoutes = routes({
  news: {
    method: 'GET',
    path: '/news',
    summary: 'Published news of the active country, newest first',
    access: 'supplier',
    topic: 'content',
    q: z.object(pageRequest),
    response: paged(article),
  },
  topNews: {
    method: 'GET',
    path: '/sws-news',
    summary: 'Published news of the active country, by priority',
    access: 'supplier',
    topic: 'content',
    q: z.object({}),
    response: z.array(article),
  },
  searchFaq: {
    method: 'POST',
    path: '/faq/search',
    summary: 'Search the FAQ, best answer first',
    access: 'supplier',
    needs: 'read',
    topic: 'content',
    body: z
      .object({
        text: searchText,
        category: searchText,
        ...pageRequest,
        limit: pageRequest.limit.unwrap().default(FAQ_PAGE_SIZE),
      })
      .prefault({}),
    response: paged(article),
  },
  categories: {
    method: 'GET',
    path: '/faq/categories',
    summary: 'The FAQ’s categories',
    access: 'supplier',
    topic: 'content',
    response: z.array(z.string()),
  },
  answer: {
    method: 'GET',
    path: '/faq/answers/:guid',
    summary: 'One FAQ answer. For an answer about a return code, the guid is the code',
    access: 'supplier',
    topic: 'content',
    params: z.object({ guid: line(100) }),
    response: article,
  },
  unsubscribe: {
    method: 'POST',
    path: '/user/newsletter/unsubscribe',
    summary: 'Unsubscribe from the newsletter with one click (RFC 8058)',
    access: 'public',
    query: z.object({ t: mailedToken }),
  },
  list: {
    method: 'GET',
    path: '/console/articles',
    summary: 'News or FAQ, drafts included. A reviewer has only the news that are for its countries alone',
    access: 'reviewer',
    topic: 'content',
    q: z.object({ kind: z.enum(ARTICLE_KINDS), search: searchText, ...pageRequest }),
    response: paged(
      editableArticle.extend({
        newsletterSentAt: instant.nullable(),
        newsletter: mailingProgress.nullable(),
        canBeMailed: z.boolean(),
      }),
    ),
  },
  one: {
    method: 'GET',
    path: '/console/articles/:id',
    summary: 'One news item or answer',
    access: 'reviewer',
    topic: 'content',
    params: idParams,
    response: editableArticle,
  },
  create: {
    method: 'POST',
    path: '/console/articles',
    summary: 'Add a news item or an answer',
    access: 'reviewer',
    body: articleDetails,
    status: 201,
    response: article,
  },
  update: {
    method: 'PUT',
    path: '/console/articles/:id',
    summary: 'Change a news item or an answer',
    access: 'reviewer',
    params: idParams,
    body: articleDetails.safeExtend({ revision: readRevision }),
  },
  remove: {
    method: 'DELETE',
    path: '/console/articles/:id',
    summary: 'Delete a news item or an answer',
    access: 'reviewer',
    params: idParams,
  },
  newsletterRecipients: {
    method: 'GET',
    path: '/console/articles/:id/newsletter',
    summary: 'How many subscribers would get this item as a newsletter',
    access: 'reviewer',
    topic: 'content',
    params: idParams,
    response: z.object({ recipients: z.int() }),
  },
  sendNewsletter: {
    method: 'POST',
    path: '/console/articles/:id/newsletter',
    summary:
      'Mail a published news item to the subscribers in its countries. An item can be sent only once, but a sending to nobody does not count',
    access: 'reviewer',
    params: idParams,
    response: z.object({ recipients: z.int() }),
  },
});
