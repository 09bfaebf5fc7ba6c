import { Button, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { DOCUMENT_TYPE_LABELS } from '../../../contract/vocabulary.ts';
import { formatDate } from '../../../domain/time.ts';
import { api, downloadUrl } from '../../api/client.ts';
import type { Column } from '../../ui/DataTable.tsx';

export type DocumentItem = RouteAnswer<typeof documentRoutes.list>[number];

function formatSize(bytes: number): string {
  return bytes < 1_000_000 ? `${Math.max(1, Math.round(bytes / 1000))} kB` : `${(bytes / 1_000_000).toFixed(1)} MB`;
}

export const DOCUMENT_COLUMNS: Column<DocumentItem>[] = [
  { header: 'Type', fit: true, cell: ({ docType }) => DOCUMENT_TYPE_LABELS[docType] },
  {
    header: 'Name',
    cell: ({ docTitle, docDescription }) => (
      <>
        <b>{docTitle}</b>
        <Text size="sm" c="dimmed">
          {docDescription}
        </Text>
      </>
    ),
  },
  { header: 'Date modified', fit: true, cell: ({ updatedAt }) => formatDate(updatedAt) },
  { header: 'File size', fit: true, cell: ({ docSize }) => formatSize(docSize) },
];

export function DocumentDownload({
  document: { id, docTitle, docFileType },
  label,
}: {
  document: DocumentItem;
  label?: string;
}): ReactNode {
  const text = label ?? (docFileType.toUpperCase() || 'File');
  const count = (): void =>
    void api(documentRoutes.recordDownload, { body: { documentId: id, docTitle } }).catch(() => {});
  return (
    <Button
      component="a"
      download
      href={downloadUrl(documentRoutes.download, { params: { id } })}
      onClick={count}
      variant="default"
      size="xs"
      aria-label={label ?? `Download ${docTitle} (${text})`}
      leftSection={<IconDownload size={14} />}
    >
      {text}
    </Button>
  );
}
