import { type ReactNode, useState } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { FileField } from '../../ui/form/FileField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Notice } from '../../ui/tones.tsx';
import { NotPassedWarning } from './NotPassedWarning.tsx';
import { RefusalNotice } from './RefusalNotice.tsx';
import type { StatusItem, Submission } from './statuses.tsx';

/** The reviewer may decide while the dialog is open, so this follows the baseline. */
function PresentState({ item }: { item: StatusItem }): ReactNode {
  if (item.certificateId)
    return (
      <Notice tone="good" title="This version has just been certified">
        You do not need to upload another protocol.
      </Notice>
    );
  return (
    <>
      <RefusalNotice item={item} />
      {item.certificationStatus === 'CERTIFICATION_REQUESTED' && (
        <Notice tone="info">
          Submission {item.protocolUploadCount} is in review. If you upload a file, the reviewer decides on that
          instead.
        </Notice>
      )}
      <NotPassedWarning item={item} />
    </>
  );
}

function UploadForm({ opened }: { opened: StatusItem }): ReactNode {
  const route = baselineRoutes.upload;
  const item = useApi(baselineRoutes.one, { q: { id: opened.id } }).data ?? opened;
  const [uploaded, setUploaded] = useState<Submission>();
  const form = useApiForm({
    schema: route.body,
    defaults: { statusId: item.id },
    submit: (body) => api(route, { body }),
    onDone: ({ submissions }) => setUploaded(submissions[0]),
  });
  if (uploaded) {
    return uploaded.flagged ? (
      <Notice tone="warn" title="The malware scan flagged this file" announce>
        It was submitted, and will be reviewed manually. Consider uploading a clean copy.
      </Notice>
    ) : (
      <Notice tone="good" title="Protocol upload success" announce>
        The national organisation has been notified.
      </Notice>
    );
  }
  return (
    <Form
      form={form}
      submitLabel={item.certificateId ? undefined : 'Upload and submit'}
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
      {!form.fields.formState.isSubmitting && <PresentState item={item} />}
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
      {() => <UploadForm opened={item} />}
    </DialogButton>
  );
}
