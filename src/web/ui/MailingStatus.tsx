import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { MailingProgress } from '../../contract/articles.ts';
import { formatCount } from '../../domain/format-count.ts';
import { useIsAdmin } from '../api/use-is-admin.ts';
import { TextLink } from './links.tsx';
import { Status, type Tone } from './tones.tsx';

const PARTS: [count: keyof MailingProgress, tone: Tone][] = [
  ['mailed', 'good'],
  ['waiting', 'info'],
  ['failed', 'bad'],
  ['cancelled', 'idle'],
];

/** What has happened to the mails of a newsletter or a service notice. */
export function MailingStatus({ mails, children }: { mails: MailingProgress | null; children: ReactNode }): ReactNode {
  const isAdmin = useIsAdmin();
  return (
    <Group role="status" gap={6} mt={4}>
      <Text fz="0.8125rem" c="dimmed">
        {children}
      </Text>
      {PARTS.filter(([part]) => mails?.[part]).map(([part, tone]) => (
        <Status key={part} tone={tone}>
          {formatCount(mails?.[part] ?? 0)} {part}
        </Status>
      ))}
      {Boolean(mails?.failed) && (
        <Text fz="0.8125rem">
          {isAdmin ? <TextLink to="/console/jobs">See the failed mails</TextLink> : 'An administrator can retry them.'}
        </Text>
      )}
    </Group>
  );
}
