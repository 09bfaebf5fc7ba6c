import { useBlocker } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { LeaveDialog } from '../LeaveDialog.tsx';

/** Mount this only while there are unsaved changes. */
export default function UnsavedChangesPrompt(): ReactNode {
  const { status, proceed, reset } = useBlocker({
    withResolver: true,
    shouldBlockFn: ({ current, next }) => current.pathname !== next.pathname,
  });
  return (
    <LeaveDialog
      opened={status === 'blocked'}
      title="Leave without saving?"
      leave={{ label: 'Leave', choose: proceed }}
      stay={{ label: 'Stay', choose: reset }}
    >
      You have unsaved changes. If you leave this page, they are lost.
    </LeaveDialog>
  );
}
