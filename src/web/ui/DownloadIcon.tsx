import { Loader } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export function DownloadIcon({ isBusy, size }: { isBusy: boolean; size: number }): ReactNode {
  return isBusy ? <Loader size={size} color="var(--accent)" /> : <IconDownload size={size} />;
}
