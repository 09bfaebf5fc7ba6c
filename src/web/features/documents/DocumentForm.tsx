import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import { DOCUMENT_TYPE_LABELS, RELEASE_LABELS } from '../../../contract/vocabulary.ts';
import { api } from '../../api/client.ts';
import { RadioField, SelectField } from '../../ui/form/choice-fields.tsx';
import { FieldRow } from '../../ui/form/FieldRow.tsx';
import { FileField } from '../../ui/form/FileField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import type { DocumentItem } from './document-columns.tsx';

export function DocumentForm({ document, onDone }: { document?: DocumentItem; onDone(): void }): ReactNode {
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
        description={document ? 'Choose a file only if you want to replace the current one' : 'Up to 20 MB'}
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
