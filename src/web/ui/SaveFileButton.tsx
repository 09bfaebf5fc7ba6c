import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { DownloadIcon } from './DownloadIcon.tsx';
import { saveFile } from './save-file.ts';
import { ErrorNotice } from './tones.tsx';

interface Props {
  name: string;
  load(): Promise<Blob>;
  'aria-label'?: string;
  children?: ReactNode;
}

/** For a file that needs the sign-in's own token, and so cannot have a link. */
export function SaveFileButton({ name, load, children = 'Download as CSV', ...button }: Props): ReactNode {
  const { mutate, isPending, error } = useMutation({ mutationFn: async () => saveFile(name, await load()) });
  return (
    <>
      <Button
        {...button}
        variant="default"
        size="xs"
        leftSection={<DownloadIcon isBusy={isPending} size={14} />}
        // A disabled button would lose the focus.
        aria-busy={isPending}
        onClick={() => isPending || mutate()}
      >
        {children}
      </Button>
      <ErrorNotice error={error} title="The file was not downloaded" />
    </>
  );
}
