import { Button, Group, Modal, Text } from '@mantine/core';
import type { ReactNode } from 'react';

interface Choice {
  label: string;
  choose?(): void;
}

interface Props {
  opened: boolean;
  title: string;
  leave: Choice;
  stay: Choice;
  children: ReactNode;
}

/** Asks the user before typed input is lost. It is shown above other dialogs, and the default choice is to stay. */
export function LeaveDialog({ opened, title, leave, stay, children }: Props): ReactNode {
  return (
    <Modal opened={opened} onClose={() => stay.choose?.()} title={title} zIndex={400}>
      <Text mb="md">{children}</Text>
      <Group justify="flex-end">
        <Button variant="default" onClick={leave.choose}>
          {leave.label}
        </Button>
        <Button onClick={stay.choose} data-autofocus>
          {stay.label}
        </Button>
      </Group>
    </Modal>
  );
}
