import { Button, type ButtonProps, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useLocation } from '@tanstack/react-router';
import { type ReactNode, use, useId, useLayoutEffect, useRef, useState } from 'react';
import { refetch } from '../api/queries.ts';
import { Dialog } from './Dialog.tsx';
import { ShowDialogContext } from './DialogHost.tsx';
import { focusMain } from './focus-main.ts';
import { ErrorNotice } from './tones.tsx';
import type { Unsaved } from './unsaved-input.ts';

interface DialogProps extends Omit<ButtonProps, 'children'> {
  label: string;
  title: string;
  width?: 'md' | 'lg' | 'xl';
  children(close: () => void): ReactNode;
}

/** A button that opens a dialog. If the button goes away, a dialog with unsaved input stays open. */
export function DialogButton({ label, title, width = 'md', children, ...button }: DialogProps): ReactNode {
  const id = useId();
  const show = use(ShowDialogContext);
  const element = useRef<HTMLButtonElement>(null);
  const path = useLocation({ select: ({ pathname }) => pathname });
  const [openedAt, setOpenedAt] = useState<string>();
  const isOpen = openedAt === path;
  // Back can show another record with the same button. The dialog must not go on with that record.
  if (openedAt && !isOpen) setOpenedAt(undefined);
  const [unsaved] = useState<Unsaved>(() => new Map());

  function close(): void {
    setOpenedAt(undefined);
    show(id);
    if (element.current) element.current.focus();
    else focusMain();
  }
  useLayoutEffect(() => {
    if (!isOpen) return;
    show(
      id,
      <Dialog title={title} width={width} unsaved={unsaved} close={close}>
        {children(close)}
      </Dialog>,
    );
  });
  useLayoutEffect(() => {
    if (!isOpen) return;
    return () => {
      if (unsaved.size > 0) return;
      show(id);
      // If the button has gone, the dialog has nothing to give the focus back to.
      queueMicrotask(() => !element.current && document.activeElement === document.body && focusMain());
    };
  }, [isOpen, show, id, unsaved]);
  // The dialog's action often removes the button, just after the button got the focus back.
  useLayoutEffect(() => {
    const target = element.current;
    return () => {
      if (document.activeElement === target) focusMain();
    };
  }, []);

  return (
    <Button variant="default" {...button} ref={element} onClick={() => setOpenedAt(path)}>
      {label}
    </Button>
  );
}

interface ConfirmProps {
  label: string;
  consequence: string;
  /** The action removes nothing, so its button is not red. */
  isHarmless?: boolean;
  action(): Promise<unknown>;
}

function Confirmation({ label, consequence, isHarmless, action, close }: ConfirmProps & { close(): void }): ReactNode {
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
        <Button color={isHarmless ? undefined : 'red'} loading={isPending} onClick={() => mutate()}>
          {label}
        </Button>
      </Group>
    </Stack>
  );
}

/** A button that asks for confirmation before its action. */
export function ConfirmButton({
  consequence,
  isHarmless,
  action,
  ...button
}: ConfirmProps & Omit<DialogProps, 'children'>): ReactNode {
  return (
    <DialogButton {...button}>
      {(close) => <Confirmation label={button.label} {...{ consequence, isHarmless, action }} close={close} />}
    </DialogButton>
  );
}
