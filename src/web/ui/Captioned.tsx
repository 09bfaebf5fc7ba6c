import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** A table's cell with a second, quieter line. */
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
