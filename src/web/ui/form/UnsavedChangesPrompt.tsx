import { useBlocker } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { LeaveDialog } from '../LeaveDialog.tsx';

interface Props {
  isSecret?: boolean;
  /** The URL parameters whose change would remove the input. */
  searchKey?: string | string[] | undefined;
}

/** Mount this only while there are unsaved changes, or while a secret is shown. */
export default function UnsavedChangesPrompt({ isSecret, searchKey = [] }: Props): ReactNode {
  const differ = (one: Record<string, unknown>, other: Record<string, unknown>): boolean =>
    [searchKey].flat().some((key) => one[key] !== other[key]);
  const { status, proceed, reset } = useBlocker({
    withResolver: true,
    shouldBlockFn: ({ current, next }) => current.pathname !== next.pathname || differ(current.search, next.search),
  });
  return (
    <LeaveDialog
      opened={status === 'blocked'}
      title={isSecret ? 'Have you stored it?' : 'Leave without saving?'}
      leave={{ label: 'Leave', choose: proceed }}
      stay={{ label: 'Stay', choose: reset }}
    >
      {isSecret
        ? 'This is shown only once. Leave only if you have stored it.'
        : 'You have unsaved changes. If you leave this page, they are lost.'}
    </LeaveDialog>
  );
}
