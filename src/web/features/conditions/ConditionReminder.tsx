import { Box, Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { conditionRoutes } from '../../../contract/conditions.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { nameWithId } from '../../api/use-sandbox-users.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { ErrorText, Notice } from '../../ui/tones.tsx';
import { CONDITION_NAMES, type ConditionDescription, describeConditions } from './describe-conditions.ts';

/** More conditions of single users than this are folded away, because each pipeline may have some. */
const MAX_UNFOLDED = 3;

interface Line extends ConditionDescription {
  user?: { userId: string; name: string };
}

function ReminderLine({ line: { condition, effect, user } }: { line: Line }): ReactNode {
  const end = useAction(conditionRoutes.end);
  const name = CONDITION_NAMES[condition];
  return (
    <>
      <Group justify="space-between" wrap="nowrap" gap="xs" mt={8}>
        <span>
          {user ? nameWithId(user) : 'All users'} · {name}: {effect}
        </span>
        <IfAllowed route={conditionRoutes.end}>
          <Button
            variant="default"
            size="compact-sm"
            flex="none"
            aria-label={user ? `End: ${name} of ${nameWithId(user)}` : `End: ${name}`}
            onClick={() => end.mutate({ query: { only: condition, userId: user?.userId }, body: {} })}
          >
            End
          </Button>
        </IfAllowed>
      </Group>
      {end.error && (
        <Box role="alert" c="var(--bad)">
          <ErrorText error={end.error} />
        </Box>
      )}
    </>
  );
}

const show = (line: Line): ReactNode => <ReminderLine key={`${line.user?.userId} ${line.condition}`} line={line} />;

/** Shown above every page, so that nobody mistakes a simulated failure for a bug. */
export function ConditionReminder(): ReactNode {
  const { data } = useApi(conditionRoutes.all, {});
  const [{ user: userOfPage }] = useSearchParams();
  if (!data) return null;
  const lines: Line[] = [
    ...describeConditions(data.company),
    ...data.users.flatMap(({ conditions, ...user }) => describeConditions(conditions).map((own) => ({ ...own, user }))),
  ];
  if (lines.length === 0) return null;
  const ofOthers = lines.filter(({ user }) => user && user.userId !== userOfPage);
  const folded = new Set(ofOthers.length > MAX_UNFOLDED ? ofOthers : []);
  return (
    <Box component="section" className="page-width" pt="md" aria-label="Sandbox conditions that are on">
      <Notice
        tone="warn"
        title={lines.length === 1 ? 'A sandbox condition is on' : `${lines.length} sandbox conditions are on`}
      >
        {lines.filter((line) => !folded.has(line)).map(show)}
        {folded.size > 0 && (
          <details>
            <summary>Show {folded.size} conditions of single users</summary>
            <Box mah={240} p={4} style={{ overflowY: 'auto' }}>
              {[...folded].map(show)}
            </Box>
          </details>
        )}
      </Notice>
    </Box>
  );
}
