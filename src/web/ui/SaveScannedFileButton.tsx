import type { ReactNode } from 'react';
import { ConfirmButton } from './dialogs.tsx';
import { SaveFileButton } from './SaveFileButton.tsx';
import { saveFile } from './save-file.ts';

interface Props {
  name: string;
  flagged: boolean;
  load(query: { acknowledged?: 'true' }): Promise<Blob>;
  'aria-label'?: string;
  children: ReactNode;
}

/** For an uploaded file. If the malware scan flagged it, the user must confirm first. */
export function SaveScannedFileButton({ flagged, load, ...button }: Props): ReactNode {
  if (!flagged) return <SaveFileButton {...button} load={() => load({})} />;
  return (
    <ConfirmButton
      label="Download flagged file"
      size="xs"
      title="This file may contain malware"
      consequence="The malware scan flagged this file. Open it only in an isolated environment."
      action={async () => saveFile(button.name, await load({ acknowledged: 'true' }))}
    />
  );
}
