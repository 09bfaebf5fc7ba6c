import { List } from '@mantine/core';
import type { ReactNode } from 'react';
import { describeUnmet, type UnmetRequirements } from '../../../domain/checks/requirements.ts';

export function UnmetList({ unmet }: { unmet: UnmetRequirements }): ReactNode {
  return (
    <List fz="inherit">
      {describeUnmet(unmet).map((sentence) => (
        <List.Item key={sentence}>{sentence}</List.Item>
      ))}
    </List>
  );
}
