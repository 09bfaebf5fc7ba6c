import type { documentRoutes } from '../../../contract/documents.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { DOCUMENT_TYPE_LABELS } from '../../../contract/vocabulary.ts';
import { formatDate } from '../../../domain/time.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import type { Column } from '../../ui/DataTable.tsx';
import { formatSize } from '../../ui/format-size.ts';

export type DocumentItem = RouteAnswer<typeof documentRoutes.list>[number];

export const DOCUMENT_COLUMNS: Column<DocumentItem>[] = [
  { header: 'Type', fit: true, cell: ({ docType }) => DOCUMENT_TYPE_LABELS[docType] },
  {
    header: 'Name',
    cell: ({ docTitle, docDescription }) => (
      <Captioned caption={docDescription}>
        <b>{docTitle}</b>
      </Captioned>
    ),
  },
  { header: 'Date modified', fit: true, cell: ({ updatedAt }) => formatDate(updatedAt) },
  { header: 'File size', fit: true, cell: ({ docSize }) => formatSize(docSize) },
];
