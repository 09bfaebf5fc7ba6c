import { Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import { useApi } from '../../api/queries.ts';
import { useIsAdmin } from '../../api/use-is-admin.ts';
import { DocumentActions } from '../../features/documents/DocumentActions.tsx';
import { DocumentForm } from '../../features/documents/DocumentForm.tsx';
import { DOCUMENT_COLUMNS } from '../../features/documents/document-columns.tsx';
import { useCountryNames } from '../../features/site/CountriesField.tsx';
import { TourVideoForm } from '../../features/tour/TourVideoForm.tsx';
import { Captioned } from '../../ui/Captioned.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Status } from '../../ui/tones.tsx';

export function DocumentsConsolePage(): ReactNode {
  const isAdmin = useIsAdmin();
  const countryNames = useCountryNames();
  const actions = (
    <>
      {isAdmin && (
        <DialogButton label="Replace the home video" title="Replace the home page’s video" width="lg">
          {() => <TourVideoForm />}
        </DialogButton>
      )}
      <DialogButton label="Upload a document" title="Upload a document" variant="filled" width="lg">
        {(close) => <DocumentForm onDone={close} />}
      </DialogButton>
    </>
  );
  return (
    <Page
      title="Documents"
      lead={
        isAdmin
          ? 'Upgrades of the portal update the built-in documents, except those that you have edited. The legal documents always show the published texts.'
          : 'The documents that your suppliers see. You can change those that are for your countries alone.'
      }
      actions={actions}
    >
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
                  header: 'Shown in',
                  cell: ({ retired, docCategory, countries }) => (
                    <Box miw={100}>
                      <Captioned caption={countries.length > 0 ? countryNames(countries) : 'All countries'}>
                        <Status tone={retired ? 'idle' : 'good'}>{retired ? 'Retired' : `In ${docCategory}`}</Status>
                      </Captioned>
                    </Box>
                  ),
                },
                { header: 'Actions', cell: (row) => <DocumentActions document={row} /> },
              ]}
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}
