import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import { api, fetchFile } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { useIsAdmin } from '../../api/use-is-admin.ts';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { SaveFileButton } from '../../ui/SaveFileButton.tsx';
import { ErrorNotice } from '../../ui/tones.tsx';
import { DocumentForm, type StoredDocument } from './DocumentForm.tsx';

const REMOVALS = {
  upload: {
    label: 'Delete',
    consequence: 'The document and its file are deleted permanently. To hide it for a while, retire it instead.',
  },
  builtIn: {
    label: 'Reset',
    consequence:
      'Your changes, and any file that you uploaded for it, are deleted permanently. The built-in document comes back in a moment, for every country. If it is retired, it stays retired.',
  },
};

function Changes({ document }: { document: StoredDocument }): ReactNode {
  const { id, docTitle, retired, builtIn, edited } = document;
  const params = { id };
  const retire = useAction(documentRoutes.retire);
  const mayRemove = (useIsAdmin() && edited) || !builtIn;
  const removal = REMOVALS[builtIn ? 'builtIn' : 'upload'];
  return (
    <>
      <DialogButton label="Edit" aria-label={`Edit ${docTitle}`} title={docTitle} size="xs" width="lg">
        {(close) => <DocumentForm document={document} onDone={close} />}
      </DialogButton>
      <Button variant="default" size="xs" onClick={() => retire.mutate({ params, body: { retired: !retired } })}>
        {retired ? 'Restore' : 'Retire'}
      </Button>
      {mayRemove && (
        <ConfirmButton
          {...removal}
          aria-label={`${removal.label} ${docTitle}`}
          title={`${removal.label} ${docTitle}?`}
          size="xs"
          action={() => api(documentRoutes.remove, { params })}
        />
      )}
      <ErrorNotice error={retire.error} />
    </>
  );
}

export function DocumentActions({ document }: { document: StoredDocument }): ReactNode {
  const { id, docTitle, fileName, editable } = document;
  return (
    <Group gap={6} miw={170}>
      <SaveFileButton
        name={fileName}
        aria-label={`Download ${docTitle}`}
        load={() => fetchFile(documentRoutes.file, { params: { id } })}
      >
        Download
      </SaveFileButton>
      {editable && <Changes document={document} />}
    </Group>
  );
}
