import { z } from 'zod';
import { sandboxUserId } from './credentials.ts';
import { anyId, blankable, idParams, instant, line, paragraphs, readRevision, uploadedFile } from './fields.ts';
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

const documents = z.array(documentItem);

export const documentRoutes = routes({
  list: {
    method: 'GET',
    path: '/sws-docs',
    summary: 'The documents. NAMS documents are included only if the active country has a NAMS',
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
    summary: 'All documents, retired ones included',
    access: 'admin',
    topic: 'content',
    response: z.array(
      documentItem.extend({
        retired: z.boolean(),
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
    access: 'admin',
    multipart: true,
    body: documentDetails.extend({ file: uploadedFile }),
    status: 201,
    response: documentItem,
  },
  replace: {
    method: 'PUT',
    path: '/console/documents/:id',
    summary: 'Change a document’s details, and optionally replace its file',
    access: 'admin',
    multipart: true,
    params: idParams,
    body: documentDetails.extend({ file: uploadedFile.optional(), revision: readRevision }),
  },
  retire: {
    method: 'PUT',
    path: '/console/documents/:id/retired',
    summary: 'Retire a document, or restore it',
    access: 'admin',
    params: idParams,
    body: z.object({ retired: z.boolean() }),
  },
});
