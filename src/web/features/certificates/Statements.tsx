import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { type StatementOutcome, statementsOf } from '../../../contract/certificate-statements.ts';
import { Status, type Tone } from '../../ui/tones.tsx';

interface Props {
  certificate: Parameters<typeof statementsOf>[0];
}

const TONES: Record<StatementOutcome, Tone> = {
  PASSED: 'good',
  FAILED: 'bad',
  INCOMPLETE: 'warn',
  WAIVED: 'warn',
  ABSENT: 'idle',
};
const PLAIN_LIST = { component: 'ul', m: 0, p: 0, style: { listStyle: 'none' } } as const;

/** What the test showed, and what it did not. */
export function Statements({ certificate }: Props): ReactNode {
  return (
    <Stack {...PLAIN_LIST} gap="sm">
      {statementsOf(certificate).map(({ subject, outcome, label, text }) => (
        <Stack key={subject} component="li" gap={4} className="ruled">
          <Group gap="xs" justify="space-between">
            <Text fw={600}>{subject}</Text>
            <Status tone={TONES[outcome]}>{label}</Status>
          </Group>
          <Text size="sm" style={{ whiteSpace: 'pre-line' }}>
            {text}
          </Text>
        </Stack>
      ))}
    </Stack>
  );
}

/** The same without the explanations, for a row of a list. */
export function ShortStatements({ certificate }: Props): ReactNode {
  return (
    <Stack {...PLAIN_LIST} gap={4}>
      {statementsOf(certificate).map(({ subject, outcome, label }) => (
        <li key={subject}>
          {subject}: <Status tone={TONES[outcome]}>{label}</Status>
        </li>
      ))}
    </Stack>
  );
}
