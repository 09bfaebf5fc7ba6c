import { Group } from '@mantine/core';
import { IconFlask } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Status } from '../../ui/tones.tsx';
import { CONDITION_NAMES, describeConditions } from './describe-conditions.ts';
import { useOwnConditions } from './use-own-conditions.ts';

/** Badges for the conditions that apply to this user alone. */
export function UserConditions({ userId }: { userId: string }): ReactNode {
  const active = useOwnConditions(userId);
  if (!active) return '–';
  return (
    <Group gap={4}>
      {describeConditions(active).map(({ condition }) => (
        <Status key={condition} tone="warn" icon={IconFlask}>
          {CONDITION_NAMES[condition]}
        </Status>
      ))}
    </Group>
  );
}
