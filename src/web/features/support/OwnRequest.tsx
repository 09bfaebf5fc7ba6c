import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { z } from 'zod';
import { fullName } from '../../../contract/company.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { ENVIRONMENT_LABELS, FILE_KINDS, supportRoutes } from '../../../contract/support.ts';
import { FileField } from '../../ui/form/FileField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Message, Thread } from '../../ui/Thread.tsx';
import { type LoadFile, Replies } from './Replies.tsx';
import { RequestBadge } from './RequestBadge.tsx';

interface Props {
  request: RouteAnswer<typeof supportRoutes.ownRequest>;
  reply(body: z.input<typeof supportRoutes.reply.body>): Promise<unknown>;
  loadFile: LoadFile;
}

/** A request as its sender sees it, with the form for a reply. */
export function OwnRequest({ request, reply, loadFile }: Props): ReactNode {
  const { form: sent, status, replies, createdAt, nmvsTrxId } = request;
  const form = useApiForm({
    schema: supportRoutes.reply.body,
    defaults: { message: '' },
    submit: reply,
    clearWhenDone: true,
  });
  return (
    <Panel
      title={sent.reason}
      lead={`${sent.application}, ${ENVIRONMENT_LABELS[sent.environment]}`}
      actions={<RequestBadge status={status} />}
    >
      <Thread label="Messages">
        <Message by={fullName(sent)} at={createdAt} text={sent.description} isOwn>
          {nmvsTrxId && (
            <Group fz="sm">
              <TextLink to="/portal/testing" search={{ view: 'calls', trx: nmvsTrxId }}>
                Show the attached call
              </TextLink>
            </Group>
          )}
        </Message>
        <Replies replies={replies} reader="SENDER" loadFile={loadFile} />
      </Thread>
      <Form form={form} submitLabel="Send the reply" success="Your reply is saved, and support is notified by e-mail.">
        <LongTextField
          name="message"
          label="Your reply"
          description={`${status === 'CLOSED' ? 'A reply opens this request again. ' : ''}Never include a password`}
          rows={4}
        />
        <FileField
          name="file"
          label="File"
          description={`${FILE_KINDS}, up to 20 MB`}
          accept=".pdf,.docx,.odt,.png,.jpg,.jpeg"
        />
      </Form>
    </Panel>
  );
}
