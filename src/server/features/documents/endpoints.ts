import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { documentRoutes } from '../../../contract/documents.ts';
import { found } from '../../../contract/errors.ts';
import { RELEASES } from '../../../contract/vocabulary.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import { type Endpoint, endpoint, type FileAnswer, type SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { isCountryOf } from '../site/countries.ts';
import { recordTelemetry } from '../telemetry/record.ts';
import { deleteDocument, retireDocument, saveDocument } from './edit-documents.ts';
import { type DocumentItem, isSeenBy, isVisibleTo, listDocuments, toItem } from './find-documents.ts';
import { BASELINE_GUIDS } from './shipped-documents.ts';
import { documents } from './tables.ts';

export function documentEndpoints(platform: Platform): Endpoint[] {
  const { config, db, transact } = platform;
  async function visibleTo(caller: SupplierCaller, matches?: SQL): Promise<DocumentItem[]> {
    return listDocuments(platform, and(await isVisibleTo(db, caller), matches));
  }
  async function fileOf([document]: DocumentItem[]): Promise<FileAnswer> {
    const { fileName, mediaType, fileId } = found(document, 'File');
    return { name: fileName, type: mediaType, content: await readFile(db, fileId) };
  }
  return [
    endpoint(documentRoutes.list, ({ caller }) => visibleTo(caller)),
    endpoint(documentRoutes.releases, async ({ caller }) => {
      const visible = await visibleTo(caller);
      return RELEASES.filter((release) => visible.some(({ relatedRelease }) => relatedRelease === release));
    }),
    endpoint(documentRoutes.baseline, ({ caller }) => visibleTo(caller, inArray(documents.guid, BASELINE_GUIDS))),
    endpoint(documentRoutes.download, async ({ caller, params }) =>
      fileOf(await visibleTo(caller, eq(documents.id, params.id))),
    ),
    endpoint(documentRoutes.recordDownload, ({ caller, body }) =>
      recordTelemetry(platform, caller, [{ kind: 'document_download', name: body.docTitle ?? body.documentId ?? '' }]),
    ),
    endpoint(documentRoutes.all, async ({ caller }) =>
      (await listDocuments(platform, isSeenBy(caller))).map((document) => {
        const countries = document.countries.filter((code) => isCountryOf(caller, code));
        const isOwnAlone = countries.length > 0 && countries.length === document.countries.length;
        return {
          ...document,
          countries,
          editable: caller.role === 'ADMIN' || isOwnAlone,
          builtIn: document.shippedDigest !== null,
        };
      }),
    ),
    endpoint(documentRoutes.file, async ({ caller, params }) => {
      const file = await fileOf(await listDocuments(platform, and(isSeenBy(caller), eq(documents.id, params.id))));
      await transact(async ({ audit }) => audit(caller.email, 'document.downloaded', params.id, { file: file.name }));
      return file;
    }),
    endpoint(documentRoutes.remove, ({ caller, params }) => transact((t) => deleteDocument(t, caller, params.id))),
    endpoint(documentRoutes.add, async ({ caller, body }) =>
      toItem(await transact((t) => saveDocument(t, caller, body)), config.publicUrl),
    ),
    endpoint(documentRoutes.replace, ({ caller, params, body }) =>
      transact((t) => saveDocument(t, caller, body, params.id)),
    ),
    endpoint(documentRoutes.retire, ({ caller, params, body }) =>
      transact((t) => retireDocument(t, caller, params.id, body.retired)),
    ),
  ];
}
