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

/** The question also appears when its page is hidden, so it must not take that page's defaults for dialogs. */
const ABOVE_EVERYTHING = { zIndex: 400, display: 'block', trapFocus: true, closeOnEscape: true };

/** Asks the user before typed input is lost. The default choice is to stay. */
export function LeaveDialog({ opened, title, leave, stay, children }: Props): ReactNode {
  return (
    <Modal opened={opened} onClose={() => stay.choose?.()} title={title} {...ABOVE_EVERYTHING}>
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
