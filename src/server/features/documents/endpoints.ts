import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { documentRoutes } from '../../../contract/documents.ts';
import { found } from '../../../contract/errors.ts';
import { RELEASES } from '../../../contract/vocabulary.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import { type Endpoint, endpoint, type SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { findCountry } from '../site/countries.ts';
import { recordTelemetry } from '../telemetry/record.ts';
import { retireDocument, saveDocument } from './edit-documents.ts';
import { type DocumentItem, listDocuments, toItem } from './find-documents.ts';
import { BASELINE_GUIDS } from './shipped-documents.ts';
import { documents } from './tables.ts';

export function documentEndpoints(platform: Platform): Endpoint[] {
  const { config, db, transact } = platform;
  async function visibleTo({ country }: SupplierCaller, matches?: SQL): Promise<DocumentItem[]> {
    const { nams } = await findCountry(db, country);
    return listDocuments(
      platform,
      and(eq(documents.retired, false), nams ? undefined : eq(documents.docCategory, 'NMVS'), matches),
    );
  }
  return [
    endpoint(documentRoutes.list, ({ caller }) => visibleTo(caller)),
    endpoint(documentRoutes.releases, async ({ caller }) => {
      const visible = await visibleTo(caller);
      return RELEASES.filter((release) => visible.some(({ relatedRelease }) => relatedRelease === release));
    }),
    endpoint(documentRoutes.baseline, ({ caller }) => visibleTo(caller, inArray(documents.guid, BASELINE_GUIDS))),
    endpoint(documentRoutes.download, async ({ caller, params }) => {
      const { fileName, mediaType, fileId } = found((await visibleTo(caller, eq(documents.id, params.id)))[0], 'File');
      return { name: fileName, type: mediaType, content: await readFile(db, fileId) };
    }),
    endpoint(documentRoutes.recordDownload, ({ caller, body }) =>
      recordTelemetry(platform, caller, [{ kind: 'document_download', name: body.docTitle ?? body.documentId ?? '' }]),
    ),
    endpoint(documentRoutes.all, () => listDocuments(platform, undefined)),
    endpoint(documentRoutes.add, async ({ caller, body }) =>
      toItem(await transact((t) => saveDocument(t, caller.email, body)), config.publicUrl),
    ),
    endpoint(documentRoutes.replace, ({ caller, params, body }) =>
      transact((t) => saveDocument(t, caller.email, body, params.id)),
    ),
    endpoint(documentRoutes.retire, ({ caller, params, body }) =>
      transact((t) => retireDocument(t, caller.email, params.id, body.retired)),
    ),
  ];
}
