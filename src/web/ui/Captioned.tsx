import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** The content of a table cell, with a smaller grey line below it. */
export function Captioned({ caption, children }: { caption: ReactNode; children: ReactNode }): ReactNode {
  return (
    <>
      {children}{' '}
      <Text fz="0.8125rem" c="dimmed">
        {caption}
      </Text>
    </>
  );
}
