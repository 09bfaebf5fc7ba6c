import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RouteAnswer } from '../../../contract/route.ts';
import { type ContactForm, type SupportReply, supportRoutes } from '../../../contract/support.ts';
import { api, fetchFile } from '../../api/client.ts';
import { useIsAdmin } from '../../api/use-is-admin.ts';
import { CheckboxField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Thread } from '../../ui/Thread.tsx';
import { Notice, Status } from '../../ui/tones.tsx';
import { Replies } from './Replies.tsx';

type Request = RouteAnswer<typeof supportRoutes.one>;

const CHANGED_MEANWHILE = {
  title: 'Not sent: someone has just written in this request, or closed it',
  text: 'What you typed is kept. Read the messages above, and send yours again if it is still needed.',
};

function Delivery({ reply: { mail, refusal }, sender }: { reply: SupportReply; sender: ContactForm }): ReactNode {
  const retry = useIsAdmin() ? (
    <>
      send the answer again, or retry it under <TextLink to="/console/jobs">Failed jobs</TextLink>
    </>
  ) : (
    'send the answer again, or ask an administrator to retry it'
  );
  switch (mail) {
    case undefined:
      return null;
    case 'WAITING':
    case 'RETRYING':
    case 'MAILED':
      return (
        <div role="status">
          <Status tone={mail === 'MAILED' ? 'good' : 'info'}>
            {mail === 'MAILED' ? 'Mailed' : 'Waiting to be mailed'}
          </Status>
          {mail === 'RETRYING' && (
            <Text size="sm" c="dimmed">
              The mail server has not taken it yet. The portal keeps trying for about a day.
            </Text>
          )}
        </div>
      );
    case 'REFUSED':
      return (
        <Notice tone="bad" title="Not mailed: the mail server refused this answer">
          <Text size="sm" fs="italic" mb={4}>
            {refusal}
          </Text>
          If {sender.email} is wrong, {sender.phone ? `call ${sender.phone}` : 'try to reach the sender in another way'}
          , and then close the request. If the address is right, {retry}.
        </Notice>
      );
    case 'FAILED':
      return (
        <Notice tone="bad" title="Not mailed: the mail server did not take this answer for a day">
          When the mail server works again, {retry}.
        </Notice>
      );
  }
}

function AnswerForm({ id, status, replies, revision, answerGoesTo }: Request): ReactNode {
  const route = supportRoutes.answer;
  const isClosed = status === 'CLOSED';
  const form = useApiForm({
    schema: route.body,
    // With `answers`, a colleague's answer counts as a change of this form.
    defaults: { message: '', close: isClosed, answers: replies.length },
    revision,
    check: ({ message }) => ({ message: isClosed && !message && 'The request is closed. Write an answer to send.' }),
    submit: ({ message, close }, seen) => api(route, { params: { id }, body: { message, close, revision: seen } }),
    clearWhenDone: true,
  });
  return (
    <Form
      form={form}
      submitLabel="Send"
      success={isClosed ? 'The request is closed.' : undefined}
      explain={({ body }) => (body.reason === 'changed_meanwhile' ? CHANGED_MEANWHILE : undefined)}
    >
      <LongTextField
        name="message"
        label="Your answer"
        description={`It is shown in the sender’s request, and mailed to ${answerGoesTo}`}
        rows={6}
      />
      <CheckboxField name="close" label="Close the request" />
    </Form>
  );
}

export function Answers({ request }: { request: Request }): ReactNode {
  return (
    <Panel title="Answers">
      {request.replies.length > 0 && (
        <Thread label="Messages">
          <Replies
            replies={request.replies}
            reader="STAFF"
            loadFile={(fileId, query) => fetchFile(supportRoutes.file, { params: { id: request.id, fileId }, query })}
          >
            {(reply) => <Delivery reply={reply} sender={{ ...request.form, email: request.answerGoesTo }} />}
          </Replies>
        </Thread>
      )}
      <AnswerForm {...request} />
    </Panel>
  );
}
