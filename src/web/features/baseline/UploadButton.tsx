import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { api } from '../../api/client.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { FileField } from '../../ui/form/FileField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Notice } from '../../ui/tones.tsx';
import { NotPassedWarning } from './NotPassedWarning.tsx';
import type { StatusItem } from './statuses.tsx';

function UploadForm({ item }: { item: StatusItem }): ReactNode {
  const route = baselineRoutes.upload;
  const form = useApiForm({
    schema: route.body,
    defaults: { statusId: item.id },
    submit: (body) => api(route, { body }),
  });
  if (form.done) {
    return item.submissions[0]?.flagged ? (
      <Notice tone="warn" title="The malware scan flagged this file">
        It was submitted, and will be reviewed manually. Consider uploading a clean copy.
      </Notice>
    ) : (
      <Notice tone="good" title="Protocol upload success">
        The national organisation has been notified.
      </Notice>
    );
  }
  return (
    <Form
      form={form}
      submitLabel="Upload and submit"
      noPrompt
      explain={({ body, message }) => ({
        title: 'Protocol failed to upload, try again',
        text: body.fields?.file ?? message,
      })}
    >
      <Facts
        facts={{
          'Test pack': item.baselineTestPackage.testCaseName,
          Product: item.productName,
          Version: item.productVersion,
        }}
      />
      <NotPassedWarning item={item} />
      <FileField
        name="file"
        label="Protocol"
        description="PDF, DOCX or ODT, up to 20 MB"
        accept=".pdf,.docx,.odt"
        required
      />
    </Form>
  );
}

export function UploadButton({ item }: { item: StatusItem }): ReactNode {
  return (
    <DialogButton
      label={item.protocolUploadCount > 0 ? 'Upload another' : 'Upload protocol'}
      title="Upload the baseline test protocol"
    >
      {() => <UploadForm item={item} />}
    </DialogButton>
  );
}
