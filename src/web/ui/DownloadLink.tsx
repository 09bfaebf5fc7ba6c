import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ComponentProps, ReactNode } from 'react';

type Props = Pick<ComponentProps<'a'>, 'href' | 'aria-label' | 'onClick' | 'children'> & { small?: boolean };

export function DownloadLink({ small, ...link }: Props): ReactNode {
  return (
    <Button
      component="a"
      download
      variant="default"
      size={small ? 'xs' : 'sm'}
      leftSection={<IconDownload size={small ? 14 : 16} />}
      disabled={!link.href}
      {...link}
    />
  );
}
