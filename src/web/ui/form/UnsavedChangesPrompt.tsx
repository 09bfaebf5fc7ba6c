import { useBlocker } from '@tanstack/react-router';
import { lazy, type ReactNode, Suspense } from 'react';

// Only the dialog is loaded later, to keep the sign-in page small. Leaving is blocked from the first key press.
const LeaveDialog = lazy(async () => ({ default: (await import('../LeaveDialog.tsx')).LeaveDialog }));

interface Props {
  isSecret?: boolean;
  /** The URL parameters whose change would remove the input. */
  searchKey?: string | string[] | undefined;
}

/** Mount this only while there are unsaved changes, or while a secret is shown. */
export function UnsavedChangesPrompt({ isSecret, searchKey = [] }: Props): ReactNode {
  const differ = (one: Record<string, unknown>, other: Record<string, unknown>): boolean =>
    [searchKey].flat().some((key) => one[key] !== other[key]);
  const { status, proceed, reset } = useBlocker({
    withResolver: true,
    shouldBlockFn: ({ current, next }) => current.pathname !== next.pathname || differ(current.search, next.search),
  });
  return (
    <Suspense>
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
    </Suspense>
  );
}
