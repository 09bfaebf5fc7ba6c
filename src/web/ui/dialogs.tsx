import { Button, type ButtonProps, Group, Modal, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { refetch } from '../api/queries.ts';
import { ErrorNotice } from './tones.tsx';

interface DialogProps extends Omit<ButtonProps, 'children'> {
  label: string;
  title: string;
  width?: 'md' | 'lg' | 'xl';
  children(close: () => void): ReactNode;
}

/** A button that opens a dialog. A click outside the dialog does not close it, so typed input is not lost. */
export function DialogButton({ label, title, width = 'md', children, ...button }: DialogProps): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" {...button} onClick={open}>
        {label}
      </Button>
      <Modal opened={opened} onClose={close} title={title} size={width} closeOnClickOutside={false}>
        {opened && children(close)}
      </Modal>
    </>
  );
}

interface ConfirmProps {
  label: string;
  consequence: string;
  action(): Promise<unknown>;
}

function Confirmation({ label, consequence, action, close }: ConfirmProps & { close(): void }): ReactNode {
  const { mutate, isPending, error } = useMutation({
    mutationFn: action,
    onSuccess: close,
    onSettled: () => void refetch(),
  });
  return (
    <Stack>
      <ErrorNotice error={error} />
      <Text>{consequence}</Text>
      <Group justify="flex-end">
        <Button variant="default" onClick={close} data-autofocus>
          Cancel
        </Button>
        <Button color="red" loading={isPending} onClick={() => mutate()}>
          {label}
        </Button>
      </Group>
    </Stack>
  );
}

/** A button that asks for confirmation before an action that cannot be undone. */
export function ConfirmButton({
  consequence,
  action,
  ...button
}: ConfirmProps & Omit<DialogProps, 'children'>): ReactNode {
  return (
    <DialogButton {...button}>
      {(close) => <Confirmation label={button.label} consequence={consequence} action={action} close={close} />}
    </DialogButton>
  );
}
