import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { DOWNLOAD_FORMATS, type DownloadFormat } from '../../../contract/test-packs.ts';
import { DownloadLink } from '../../ui/DownloadLink.tsx';

export function DownloadButtons({
  pdfLabel,
  urlOf,
}: {
  pdfLabel: string;
  urlOf(format: DownloadFormat): string | undefined;
}): ReactNode {
  const labels: Record<DownloadFormat, string> = { csv: 'CSV', xlsx: 'Excel', json: 'JSON', pdf: pdfLabel };
  return (
    <Group gap={6}>
      {DOWNLOAD_FORMATS.map((format) => (
        <DownloadLink key={format} href={urlOf(format)} small aria-label={`Download ${labels[format]}`}>
          {labels[format]}
        </DownloadLink>
      ))}
    </Group>
  );
}
