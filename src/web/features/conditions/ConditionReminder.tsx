import { Box, Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { conditionRoutes } from '../../../contract/conditions.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { ErrorText, Notice } from '../../ui/tones.tsx';
import { CONDITION_NAMES, describeConditions } from './describe-conditions.ts';

/** Shown above every page, so that nobody mistakes a simulated failure for a bug. */
export function ConditionReminder(): ReactNode {
  const { data } = useApi(conditionRoutes.active, {});
  const end = useAction(conditionRoutes.end);
  const active = data ? describeConditions(data) : [];
  if (active.length === 0) return null;
  return (
    <Box component="section" className="page-width" pt="md" aria-label="Sandbox conditions that are on">
      <Notice
        tone="warn"
        title={active.length === 1 ? 'A sandbox condition is on' : `${active.length} sandbox conditions are on`}
      >
        {active.map(({ condition, effect }) => (
          <Group key={condition} justify="space-between" wrap="nowrap" gap="xs" mt={4}>
            <span>
              {CONDITION_NAMES[condition]}: {effect}
            </span>
            <Button
              variant="default"
              size="compact-sm"
              flex="none"
              aria-label={`End: ${CONDITION_NAMES[condition]}`}
              onClick={() => end.mutate({ query: { only: condition } })}
            >
              End
            </Button>
          </Group>
        ))}
        {end.error && <ErrorText error={end.error} />}
      </Notice>
    </Box>
  );
}
