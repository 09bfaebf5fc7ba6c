import { Box, Button, Group, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { RouteAnswer } from '../../../contract/route.ts';
import { serviceNoticeRoutes, subjectOfNotice } from '../../../contract/service-notices.ts';
import { countOf } from '../../../domain/format-count.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { SelectField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { countryOptions } from '../../ui/form/options.ts';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { MailPreview } from '../../ui/MailPreview.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { Notice } from '../../ui/tones.tsx';

export function NoticeForm({
  countries,
  onDone,
}: {
  countries: { code: string; name: string }[];
  onDone(): void;
}): ReactNode {
  const route = serviceNoticeRoutes.send;
  const [earlier, setEarlier] = useState<RouteAnswer<typeof route>>();
  const form = useApiForm({
    schema: route.body,
    defaults: { country: (countries.length === 1 && countries[0]?.code) || '', title: '', content: '' },
    submit: (body) => api(route, { body }),
    onDone: (notice) => (notice.isRepeat ? setEarlier(notice) : onDone()),
  });
  const [country, title, content] = form.fields.watch(['country', 'title', 'content']);
  const countryName = countries.find(({ code }) => code === country)?.name ?? '';
  const audience = useApi(
    serviceNoticeRoutes.audience,
    { query: { country } },
    { enabled: Boolean(country), gcTime: 0 },
  );
  const people = countOf(audience.data?.recipients ?? 0, 'person', 'people');
  if (earlier)
    return (
      <Stack>
        <Notice tone="info" title="This notice was not sent again" announce>
          {earlier.sentBy} sent the same notice on {formatDateTime(earlier.sentAt)}. You can repeat it 24 hours after
          that.
        </Notice>
        <Group justify="flex-end">
          <Button onClick={onDone}>Done</Button>
        </Group>
      </Stack>
    );
  return (
    // Nothing can be sent before its recipients are counted.
    <Form form={form} submitLabel={audience.data?.recipients ? `Send to ${people}` : country ? undefined : 'Send'}>
      <SelectField name="country" label="Country" options={countryOptions(countries)} required />
      {/* Enter would mail the notice to everyone, and that cannot be taken back. */}
      <Box onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}>
        <TextField name="title" label="Title" required />
      </Box>
      <LongTextField
        name="content"
        label="Text"
        description="In Markdown. It is shown above every page of a supplier, so keep it short"
        rows={6}
        required
      />
      {country && (
        <Loaded query={audience}>
          {({ suppliers }) =>
            suppliers === 0 ? (
              <Notice tone="info">{countryName} has no active supplier, so there is nobody to send it to.</Notice>
            ) : (
              <MailPreview
                to={`${people} of ${countOf(suppliers, 'supplier')}, subscribed or not`}
                subject={subjectOfNotice(countryName, title)}
              >
                <Markdown>{content}</Markdown>
              </MailPreview>
            )
          }
        </Loaded>
      )}
    </Form>
  );
}
