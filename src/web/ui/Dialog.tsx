import { Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type ReactNode, useRef } from 'react';
import { LeaveDialog } from './LeaveDialog.tsx';
import { type Unsaved, UnsavedInDialog } from './unsaved-input.ts';
import { useOwnEscape } from './use-own-escape.ts';

interface Props {
  title: string;
  width: 'md' | 'lg' | 'xl';
  unsaved: Unsaved;
  close(): void;
  children: ReactNode;
}

/** An open dialog. Escape and the close button ask first, if a form in it holds unsaved input. */
export function Dialog({ title, width, unsaved, close, children }: Props): ReactNode {
  const [isAsking, question] = useDisclosure();
  const content = useRef<HTMLDivElement>(null);
  const isSecret = [...unsaved.values()].includes('secret');
  const requestClose = (): void => (unsaved.size > 0 ? question.open() : close());
  useOwnEscape(content, requestClose);

  return (
    <>
      <Modal opened onClose={requestClose} title={title} size={width} closeOnClickOutside={false} closeOnEscape={false}>
        <div ref={content}>
          <UnsavedInDialog value={unsaved}>{children}</UnsavedInDialog>
        </div>
      </Modal>
      <LeaveDialog
        opened={isAsking}
        title={isSecret ? 'Have you stored it?' : 'Close without saving?'}
        leave={{ label: isSecret ? 'Yes, close it' : 'Close without saving', choose: close }}
        stay={{ label: isSecret ? 'Go back' : 'Keep editing', choose: question.close }}
      >
        {isSecret
          ? 'This is shown only once. Close it only if you have stored it.'
          : 'If you close this form, what you typed is lost.'}
      </LeaveDialog>
    </>
  );
}
