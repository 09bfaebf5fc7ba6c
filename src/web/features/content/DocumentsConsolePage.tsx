import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import { DOCUMENT_TYPE_LABELS, RELEASE_LABELS } from '../../../contract/vocabulary.ts';
import { api } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { DialogButton } from '../../ui/dialogs.tsx';
import { RadioField, SelectField } from '../../ui/form/choice-fields.tsx';
import { FieldRow } from '../../ui/form/FieldRow.tsx';
import { FileField } from '../../ui/form/FileField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { ErrorNotice, Notice, Status } from '../../ui/tones.tsx';
import { DOCUMENT_COLUMNS, type DocumentItem } from './document-columns.tsx';

function DocumentForm({ document, onDone }: { document?: DocumentItem; onDone(): void }): ReactNode {
  const {
    docTitle,
    docDescription,
    docType,
    docCategory = 'NMVS',
    relatedRelease = 'release_independent',
  } = document ?? {};
  const form = useApiForm({
    schema: documentRoutes.replace.body,
    defaults: { docTitle, docDescription, docType, docCategory, relatedRelease },
    check: ({ file }) => ({ file: !file && !document && MESSAGES.required }),
    submit: (body) =>
      document
        ? api(documentRoutes.replace, { params: { id: document.id }, body })
        : api(documentRoutes.add, { body: { ...body, file: body.file as File } }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Save">
      <FileField
        name="file"
        label="File"
        description={document ? 'Choose one only to replace the present file' : 'Up to 20 MB'}
        required={!document}
      />
      <TextField name="docTitle" label="Name" required />
      <LongTextField name="docDescription" label="Description" rows={2} />
      <FieldRow>
        <SelectField name="docType" label="Type" options={DOCUMENT_TYPE_LABELS} required />
        <SelectField name="relatedRelease" label="Release" options={RELEASE_LABELS} required />
      </FieldRow>
      <RadioField name="docCategory" label="Category" options={{ NMVS: 'NMVS', NAMS: 'NAMS' }} required />
    </Form>
  );
}

function VideoForm(): ReactNode {
  const route = documentRoutes.replaceVideo;
  const form = useApiForm({ schema: route.body, defaults: { captions: '' }, submit: (body) => api(route, { body }) });
  if (form.done) return <Notice tone="good">The home page now shows your video.</Notice>;
  return (
    <Form form={form} submitLabel="Replace the video">
      <FileField
        name="file"
        label="Video"
        description="WebM or MP4, up to 20 MB"
        accept="video/webm,video/mp4"
        required
      />
      <LongTextField
        name="captions"
        label="Captions"
        description="Paste the content of a WebVTT file"
        rows={6}
        required
      />
    </Form>
  );
}

export function DocumentsConsolePage(): ReactNode {
  const retire = useAction(documentRoutes.retire);
  const actions = (
    <>
      <DialogButton label="Replace the home video" title="Replace the home page’s video" width="lg">
        {() => <VideoForm />}
      </DialogButton>
      <DialogButton label="Upload a document" title="Upload a document" variant="filled" width="lg">
        {(close) => <DocumentForm onDone={close} />}
      </DialogButton>
    </>
  );
  return (
    <Page title="Documents" lead="An upgrade keeps shipped documents current, until you edit them." actions={actions}>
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
