import { Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { RouteAnswer } from '../../../contract/route.ts';
import { supplierRoutes } from '../../../contract/suppliers.ts';
import { countOf } from '../../../domain/format-count.ts';
import { DAY, formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { MailPreview } from '../../ui/MailPreview.tsx';
import { Notice } from '../../ui/tones.tsx';

interface Props {
  id: string;
  companyName: string;
  country: string;
  countryName: string;
  remindedAt: string | null;
}

const people = (count: number): string => countOf(count, 'person', 'people');

function ReminderForm({
  id,
  country,
  draft,
  onSent,
}: Props & { draft: RouteAnswer<typeof supplierRoutes.draftReminder>; onSent(recipients: number): void }): ReactNode {
  const route = supplierRoutes.remind;
  const form = useApiForm({
    schema: route.body,
    defaults: { country, message: draft.message },
    submit: (body) => api(route, { params: { id }, body }),
    onDone: ({ recipients }) => onSent(recipients),
  });
  return (
    <Form form={form} submitLabel={`Send to ${people(draft.recipients)}`}>
      <LongTextField name="message" label="Message" rows={6} required />
      <MailPreview to={`${people(draft.recipients)}: the company’s owners and developers`} subject={draft.subject}>
        <Text
          size="sm"
          style={{ whiteSpace: 'pre-line' }}
        >{`Dear …,\n\n${form.fields.watch('message')}\n\n${draft.signature}`}</Text>
      </MailPreview>
    </Form>
  );
}

function Reminder({ close, ...row }: Props & { close(): void }): ReactNode {
  const { id, country } = row;
  const draft = useApi(supplierRoutes.draftReminder, { params: { id }, query: { country } }, { gcTime: 0 });
  const [sentTo, setSentTo] = useState<number>();
  // A colleague's reminder must not remove this form with its text. The server then refuses to send it.
  const [earlier] = useState(row.remindedAt && Date.now() - Date.parse(row.remindedAt) < DAY ? row.remindedAt : null);
  if (sentTo === undefined && !earlier)
    return <Loaded query={draft}>{(loaded) => <ReminderForm {...row} draft={loaded} onSent={setSentTo} />}</Loaded>;
  return (
    <Stack>
      {earlier ? (
        <Notice tone="info">
          This supplier got a reminder on {formatDateTime(earlier)}. You can send the next one 24 hours after that.
        </Notice>
      ) : (
        <Notice tone="good" announce>
          The reminder is being mailed to {people(sentTo ?? 0)}.
        </Notice>
      )}
      <Group justify="flex-end">
        <Button onClick={close}>Done</Button>
      </Group>
    </Stack>
  );
}

export function RemindButton(row: Props): ReactNode {
  const title = `Remind ${row.companyName} (${row.countryName})`;
  return (
    <DialogButton label="Remind" aria-label={title} title={title} size="compact-sm" width="lg">
      {(close) => <Reminder {...row} close={close} />}
    </DialogButton>
  );
}
