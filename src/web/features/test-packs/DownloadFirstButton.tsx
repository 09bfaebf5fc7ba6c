import { Button, Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';

/** A disabled button that stays focusable, so that keyboard users also see the tooltip. */
export function DownloadFirstButton({ label }: { label: string }): ReactNode {
  return (
    <Tooltip label="Download the current pack first" events={{ hover: true, focus: true, touch: true }}>
      <Button data-disabled aria-disabled>
        {label}
      </Button>
    </Tooltip>
  );
}
