import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import { api } from '../../api/client.ts';
import { useDownloadUrl } from '../../api/download-links.ts';
import { DownloadLink } from '../../ui/DownloadLink.tsx';
import type { DocumentItem } from './document-columns.tsx';

export function DocumentDownload({
  document: { id, docTitle, docFileType },
  label,
}: {
  document: DocumentItem;
  label?: string;
}): ReactNode {
  const downloadUrl = useDownloadUrl(documentRoutes.download);
  const text = label ?? (docFileType.toUpperCase() || 'File');
  const count = (): void =>
    void api(documentRoutes.recordDownload, { body: { documentId: id, docTitle } }).catch(() => {});
  return (
    <DownloadLink
      href={downloadUrl({ params: { id } })}
      onClick={count}
      small
      aria-label={label ?? `Download ${docTitle} (${text})`}
    >
      {text}
    </DownloadLink>
  );
}
