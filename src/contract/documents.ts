import { z } from 'zod';
import { sandboxUserId } from './credentials.ts';
import {
  anyId,
  blankable,
  countryCode,
  idParams,
  instant,
  line,
  paragraphs,
  readRevision,
  uploadedFile,
} from './fields.ts';
import { paged, pageQuery } from './paging.ts';
import { routes } from './route.ts';
import { DOCUMENT_CATEGORIES, DOCUMENT_TYPES, RELEASES } from './vocabulary.ts';

const documentItem = z.object({
  id: z.string(),
  docType: z.enum(DOCUMENT_TYPES),
  docCategory: z.enum(DOCUMENT_CATEGORIES),
  docFileType: z.string(),
  docSize: z.int(),
  docTitle: z.string(),
  docDescription: z.string().nullable(),
  docUri: z.string(),
  docPublishedAt: instant,
  updatedAt: instant,
  sortingPriority: z.int(),
  relatedRelease: z.enum(RELEASES),
});

const documentDetails = z.object({
  docTitle: line(200),
  docDescription: blankable(paragraphs(500)),
  docType: z.enum(DOCUMENT_TYPES),
  docCategory: z.enum(DOCUMENT_CATEGORIES),
  relatedRelease: z.enum(RELEASES),
});
export type DocumentDetails = z.output<typeof documentDetails>;

/** A field of a form can hold only text, so the list may also be written as "be,pt". */
const countryList = z
  .union([z.string(), z.array(z.string())])
  .transform((given) => [
    ...new Set(
      [given]
        .flat()
        .join()
        .toLowerCase()
        .match(/[^\s,;"'[\]]+/g) ?? [],
    ),
  ])
  .pipe(z.array(countryCode).max(250))
  .describe('Country codes, separated by commas. An empty list means every country');

const uploadDetails = documentDetails.extend({ countries: countryList.optional() });

const documents = z.array(documentItem);

export const documentRoutes = routes({
  list: {
    method: 'GET',
    path: '/sws-docs',
    summary: 'The documents of the active country. NAMS documents are included only if it has a NAMS',
    access: 'supplier',
    topic: 'content',
    response: documents,
  },
  releases: {
    method: 'GET',
    path: '/sws-docs/releases',
    summary: 'The releases that documents relate to',
    access: 'supplier',
    topic: 'content',
    response: z.array(z.enum(RELEASES)),
  },
  baseline: {
    method: 'GET',
    path: '/sws-docs/baseline',
    summary: 'The documents of baseline testing',
    access: 'supplier',
    topic: 'content',
    response: documents,
  },
  download: {
    method: 'GET',
    path: '/sws-docs/files/:id',
    summary: 'Download a document',
    access: 'link',
    linkKind: 'document',
    params: idParams,
    response: 'file',
  },
  search: {
    method: 'GET',
    path: '/sws-docs/search',
    summary:
      'Search the documents, the text of the built-in manuals, the tutorials and the FAQ. The best result is first',
    access: 'supplier',
    topic: 'content',
    query: pageQuery.extend({ search: z.string().max(300) }),
    response: paged(
      z.object({
        kind: z.enum(['DOCUMENT', 'TUTORIAL', 'FAQ']),
        title: z.string(),
        section: z.string().describe('The heading above the excerpt. It may be empty'),
        excerpt: z.string(),
        document: documentItem.optional(),
        chapter: z.int().optional().describe('The number of a tutorial'),
        guid: z.string().optional().describe('The guid of an FAQ answer'),
      }),
    ),
  },
  recordDownload: {
    method: 'POST',
    path: '/sws-docs/register-telemetry',
    summary: 'Count a download',
    access: 'supplier',
    needs: 'read',
    body: z.object({ documentId: anyId.optional(), docTitle: blankable(line(200)) }),
  },
  tutorials: {
    method: 'GET',
    path: '/tutorials',
    summary: 'The tutorials as Markdown, with the reader’s own user, address and packs',
    access: 'supplier',
    topic: 'packs',
    /** Without it, the examples are for the first sandbox user. */
    query: z.object({ userId: blankable(sandboxUserId) }),
    response: z.array(z.object({ title: z.string(), markdown: z.string() })),
  },
  video: { method: 'GET', path: '/tour/video', summary: 'The home page’s video', access: 'supplier', response: 'file' },
  captions: {
    method: 'GET',
    path: '/tour/captions',
    summary: 'The captions of the home page’s video, as WebVTT',
    access: 'supplier',
    response: 'file',
  },
  replaceVideo: {
    method: 'POST',
    path: '/console/tour',
    summary: 'Replace the home page’s video: WebM or MP4, with WebVTT captions',
    access: 'admin',
    multipart: true,
    body: z.object({
      file: uploadedFile,
      captions: paragraphs(50_000).startsWith(
        'WEBVTT',
        'Captions must be in WebVTT format, which starts with the line WEBVTT.',
      ),
    }),
  },
  all: {
    method: 'GET',
    path: '/console/documents',
    summary: 'The documents of the caller’s countries, and the retired ones that it may edit',
    access: 'reviewer',
    topic: 'content',
    response: z.array(
      documentItem.extend({
        retired: z.boolean(),
        countries: z.array(z.string()).describe('Empty for every country'),
        editable: z.boolean(),
        builtIn: z.boolean(),
        edited: z.boolean(),
        fileName: z.string(),
        /** The file is made from a legal text, and cannot be replaced. */
        followsLegalText: z.boolean(),
        revision: z.string(),
      }),
    ),
  },
  add: {
    method: 'POST',
    path: '/console/documents',
    summary: 'Upload a document',
    access: 'reviewer',
    multipart: true,
    body: uploadDetails.extend({ file: uploadedFile }),
    status: 201,
    response: documentItem,
  },
  replace: {
    method: 'PUT',
    path: '/console/documents/:id',
    summary: 'Change a document’s details, and optionally replace its file. Without `countries`, they stay as they are',
    access: 'reviewer',
    multipart: true,
    params: idParams,
    body: uploadDetails.extend({ file: uploadedFile.optional(), revision: readRevision }),
  },
  file: {
    method: 'GET',
    path: '/console/documents/:id/file',
    summary: 'Download a document',
    access: 'reviewer',
    params: idParams,
    response: 'file',
  },
  remove: {
    method: 'DELETE',
    path: '/console/documents/:id',
    summary: 'Delete an upload permanently. An edited built-in document gets its own file and details back',
    access: 'reviewer',
    params: idParams,
  },
  retire: {
    method: 'PUT',
    path: '/console/documents/:id/retired',
    summary: 'Retire a document, or restore it',
    access: 'reviewer',
    params: idParams,
    body: z.object({ retired: z.boolean() }),
  },
});
