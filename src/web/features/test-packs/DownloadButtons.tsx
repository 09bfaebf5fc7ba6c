import { Button, Group } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { DOWNLOAD_FORMATS, type DownloadFormat } from '../../../contract/test-packs.ts';

export function DownloadButtons({
  pdfLabel,
  urlOf,
}: {
  pdfLabel: string;
  urlOf(format: DownloadFormat): string;
}): ReactNode {
  const labels: Record<DownloadFormat, string> = { csv: 'CSV', xlsx: 'Excel', json: 'JSON', pdf: pdfLabel };
  return (
    <Group gap={6}>
      {DOWNLOAD_FORMATS.map((format) => (
        <Button
          key={format}
          component="a"
          download
          href={urlOf(format)}
          variant="default"
          size="xs"
          aria-label={`Download ${labels[format]}`}
          leftSection={<IconDownload size={14} />}
        >
          {labels[format]}
        </Button>
      ))}
    </Group>
  );
}
