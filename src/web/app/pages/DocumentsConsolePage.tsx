import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { DocumentForm } from '../../features/documents/DocumentForm.tsx';
import { DOCUMENT_COLUMNS } from '../../features/documents/document-columns.tsx';
import { TourVideoForm } from '../../features/tour/TourVideoForm.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { ErrorNotice, Status } from '../../ui/tones.tsx';

export function DocumentsConsolePage(): ReactNode {
  const retire = useAction(documentRoutes.retire);
  const actions = (
    <>
      <DialogButton label="Replace the home video" title="Replace the home page’s video" width="lg">
        {() => <TourVideoForm />}
      </DialogButton>
      <DialogButton label="Upload a document" title="Upload a document" variant="filled" width="lg">
        {(close) => <DocumentForm onDone={close} />}
      </DialogButton>
    </>
  );
  return (
    <Page
      title="Documents"
      lead="Upgrades of the portal update the built-in documents, except those that you have edited. The legal documents always show the published texts."
      actions={actions}
    >
      <ErrorNotice error={retire.error} />
      <div className="panel">
        <Loaded query={useApi(documentRoutes.all, {})}>
          {(rows) => (
            <DataTable<(typeof rows)[number]>
              label="Documents"
              wide
              rows={rows}
              rowKey={({ id }) => id}
              columns={[
                ...DOCUMENT_COLUMNS,
                {
                  header: 'Status',
                  fit: true,
                  cell: ({ retired, docCategory }) => (
                    <Status tone={retired ? 'idle' : 'good'}>{retired ? 'Retired' : `In ${docCategory}`}</Status>
                  ),
                },
                {
                  header: 'Actions',
                  fit: true,
                  cell: (row) => (
                    <Group gap={6} wrap="nowrap" w="max-content">
                      <DialogButton
                        label="Edit"
                        aria-label={`Edit ${row.docTitle}`}
                        title={row.docTitle}
                        size="compact-sm"
                        width="lg"
                      >
                        {(close) => <DocumentForm document={row} onDone={close} />}
                      </DialogButton>
                      <Button
                        variant="default"
                        size="compact-sm"
                        onClick={() => retire.mutate({ params: { id: row.id }, body: { retired: !row.retired } })}
                      >
                        {row.retired ? 'Restore' : 'Retire'}
                      </Button>
                    </Group>
                  ),
                },
              ]}
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}
