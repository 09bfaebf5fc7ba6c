import { Button, Group, Modal, Text } from '@mantine/core';
import { useBlocker } from '@tanstack/react-router';
import type { ReactNode } from 'react';

/** Mounted only while there is something to lose. */
export function UnsavedChangesPrompt(): ReactNode {
  const { status, proceed, reset } = useBlocker({
    withResolver: true,
    shouldBlockFn: ({ current, next }) => current.pathname !== next.pathname,
  });
  return (
    <Modal opened={status === 'blocked'} onClose={() => reset?.()} title="Leave without saving?" zIndex={400}>
      <Text mb="md">You have unsaved changes. If you leave this page, they are lost.</Text>
      <Group justify="flex-end">
        <Button variant="default" onClick={proceed}>
          Leave
        </Button>
        <Button onClick={reset} data-autofocus>
          Stay
        </Button>
      </Group>
    </Modal>
  );
}
