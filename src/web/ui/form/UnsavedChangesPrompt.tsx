import { useBlocker } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { LeaveDialog } from '../LeaveDialog.tsx';

interface Props {
  isSecret?: boolean;
  searchKey?: string | undefined;
}

/** Mount this only while there are unsaved changes, or while a secret is shown. */
export default function UnsavedChangesPrompt({ isSecret, searchKey }: Props): ReactNode {
  const chosenIn = (search: Record<string, unknown>): unknown => searchKey && search[searchKey];
  const { status, proceed, reset } = useBlocker({
    withResolver: true,
    shouldBlockFn: ({ current, next }) =>
      current.pathname !== next.pathname || chosenIn(current.search) !== chosenIn(next.search),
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
