import { Text, Textarea } from '@mantine/core';
import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { DOCUMENT_TYPE_LABELS, RELEASE_LABELS } from '../../../contract/vocabulary.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { RadioField, SelectField } from '../../ui/form/choice-fields.tsx';
import { FieldRow } from '../../ui/form/FieldRow.tsx';
import { FileField } from '../../ui/form/FileField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { useField } from '../../ui/form/use-field.ts';
import { TextLink } from '../../ui/links.tsx';
import { CountriesField } from '../site/CountriesField.tsx';

export type StoredDocument = RouteAnswer<typeof documentRoutes.all>[number];

function describeFile({ fileName, docSize, docPublishedAt }: StoredDocument): string {
  return `${fileName}, ${formatCount(docSize)} bytes, ${formatDateTime(docPublishedAt, { seconds: true })}`;
}

/** This is a field, so that a colleague's new file is listed among the changes. */
function CurrentFile(): ReactNode {
  const { field, wrapper } = useField({ name: 'currentFile', label: 'Current file' });
  return <Textarea {...wrapper} value={field.value} variant="unstyled" autosize readOnly />;
}

export function DocumentForm({ document, onDone }: { document?: StoredDocument; onDone(): void }): ReactNode {
  const {
    docTitle,
    docDescription,
    docType,
    docCategory = 'NMVS',
    relatedRelease = 'release_independent',
  } = document ?? {};
  const form = useApiForm({
    schema: documentRoutes.replace.body,
    defaults: {
      docTitle,
      docDescription,
      docType,
      docCategory,
      relatedRelease,
      countries: document?.countries ?? [],
      currentFile: document && describeFile(document),
    },
    revision: document?.revision,
    check: ({ file }) => ({ file: !file && !document && MESSAGES.required }),
    submit: (body, revision) =>
      document
        ? api(documentRoutes.replace, { params: { id: document.id }, body: { ...body, revision } })
        : api(documentRoutes.add, { body: { ...body, file: body.file as File } }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Save">
      {document && <CurrentFile />}
      {document?.followsLegalText ? (
        <Text size="sm">
          This file always shows the published legal text. To change it, edit the text under{' '}
          <TextLink to="/console/settings">Settings</TextLink>.
        </Text>
      ) : (
        <FileField
          name="file"
          label="File"
          description={document ? 'Choose a file only if you want to replace the current one' : 'Up to 20 MB'}
          required={!document}
        />
      )}
      <TextField name="docTitle" label="Name" required />
      <LongTextField name="docDescription" label="Description" rows={2} />
      <FieldRow>
        <SelectField name="docType" label="Type" options={DOCUMENT_TYPE_LABELS} required />
        <SelectField name="relatedRelease" label="Release" options={RELEASE_LABELS} required />
      </FieldRow>
      <RadioField name="docCategory" label="Category" options={{ NMVS: 'NMVS', NAMS: 'NAMS' }} required />
      {!document?.followsLegalText && <CountriesField />}
    </Form>
  );
}
