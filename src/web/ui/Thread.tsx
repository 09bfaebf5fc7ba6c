import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatDateTime } from '../../domain/time.ts';
import classes from './messages.module.css';

export function Thread({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ol className={classes.thread} aria-label={label} aria-live="polite" aria-relevant="additions">
      {children}
    </ol>
  );
}

interface MessageProps {
  by: string;
  at: string;
  text: string;
  /** It is from the reader's side. */
  isOwn: boolean;
  isInternal?: boolean | undefined;
  badges?: ReactNode;
  children?: ReactNode;
}

export function Message({ by, at, text, isOwn, isInternal, badges, children }: MessageProps): ReactNode {
  return (
    <li className={classes.message} data-own={isOwn || undefined} data-internal={isInternal || undefined}>
      <Group gap="4px 8px">
        <Text size="sm" fw={600}>
          {by}
        </Text>
        <Text size="xs" c="dimmed">
          {formatDateTime(at)}
        </Text>
        {badges}
      </Group>
      {text && <p className={classes.text}>{text}</p>}
      {children}
    </li>
  );
}
