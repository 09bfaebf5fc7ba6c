import { Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { baselineRoutes, type ProtocolDraft } from '../../../contract/baseline.ts';
import { answersTo } from '../../../contract/protocol.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { FileField } from '../../ui/form/FileField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/tones.tsx';
import { AnswerFields } from './AnswerFields.tsx';
import { RefusalNotice } from './RefusalNotice.tsx';
import { WarningsBeforeSubmitting } from './SubmissionWarnings.tsx';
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
      <WarningsBeforeSubmitting item={item} />
    </>
  );
}

/** `draft` is needed only if the country has questions. It holds the answers that were given before. */
function UploadForm({ opened, draft }: { opened: StatusItem; draft?: ProtocolDraft }): ReactNode {
  const route = baselineRoutes.upload;
  const item = useApi(baselineRoutes.one, { q: { id: opened.id } }).data ?? opened;
  const [uploaded, setUploaded] = useState<Submission>();
  // The fields must keep their places, even if a new set brings other questions.
  const [questions] = useState(draft?.questions ?? []);
  const form = useApiForm({
    schema: route.body.extend({ answers: answersTo(questions) }),
    defaults: { statusId: item.id, answers: draft?.protocol.answers ?? [] },
    submit: (body) => api(route, { body: { ...body, answers: JSON.stringify(body.answers) } }),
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
      {questions.length > 0 && <Title order={3}>Questions from {draft?.countryName}</Title>}
      {draft?.protocol.answers?.some(({ answer }) => answer) && (
        <Notice tone="info">Your earlier answers are filled in. Check that they are still true.</Notice>
      )}
      <AnswerFields questions={questions} />
    </Form>
  );
}

function UploadWithAnswers({ opened }: { opened: StatusItem }): ReactNode {
  const query = useApi(baselineRoutes.draft, { q: { id: opened.id } }, { gcTime: 0 });
  return <Loaded query={query}>{(draft) => <UploadForm opened={opened} draft={draft} />}</Loaded>;
}

export function UploadButton({ item }: { item: StatusItem }): ReactNode {
  return (
    <DialogButton
      label={item.protocolUploadCount > 0 ? 'Upload another' : 'Upload protocol'}
      title="Upload the baseline test protocol"
    >
      {() => (item.requirements?.questions.length ? <UploadWithAnswers opened={item} /> : <UploadForm opened={item} />)}
    </DialogButton>
  );
}
