import { Button, Popover } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { requestDownload } from '../api/download-links.ts';
import { DownloadIcon } from './DownloadIcon.tsx';
import { saveFile, saveLink } from './save-file.ts';
import { ErrorNotice } from './tones.tsx';

interface Props extends Pick<ComponentProps<'a'>, 'href' | 'aria-label' | 'children'> {
  small?: boolean;
  /** Runs when the portal has accepted the download. */
  onClick?(): void;
}

async function download(href: string): Promise<void> {
  const file = await requestDownload(href);
  if (file) saveFile(file.name, file);
  else saveLink(href);
}

/** Shows why a download was refused. A plain link would start a broken download instead. */
export function DownloadLink({ small, href, onClick, ...link }: Props): ReactNode {
  const { mutate, reset, error, isPending } = useMutation({ mutationFn: download, onSuccess: () => onClick?.() });
  const isBusy = !href || isPending;
  function start(event: MouseEvent): void {
    event.preventDefault();
    if (!isBusy) mutate(href);
  }
  return (
    <Popover
      // The sign-in form explains an ended sign-in.
      opened={error !== null && error.body?.statusCode !== 401}
      onDismiss={reset}
      withRoles={false}
      width={320}
      shadow="md"
      transitionProps={{ duration: 0 }}
    >
      <Popover.Target>
        <Button
          component="a"
          href={href}
          download
          variant="default"
          size={small ? 'xs' : 'sm'}
          leftSection={<DownloadIcon isBusy={isBusy} size={small ? 14 : 16} />}
          aria-busy={isBusy}
          onClick={start}
          onKeyDown={({ key }) => key === 'Escape' && error && reset()}
          {...link}
        />
      </Popover.Target>
      <Popover.Dropdown p={0} bd={0}>
        <ErrorNotice error={error} title="The file was not downloaded" />
      </Popover.Dropdown>
    </Popover>
  );
}
