import { SimpleGrid } from '@mantine/core';
import { type ReactNode, useEffect } from 'react';
import {
  type AnnouncementSettings,
  announcementSettings,
  INTENT_LABELS,
  noticeRoutes,
} from '../../../contract/notices.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { POLLED_FOR_MAINTENANCE } from '../../api/timing.ts';
import { CheckboxField, RadioField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { MaintenanceForm } from './MaintenanceForm.tsx';

function AnnouncementForm({ revision, ...defaults }: AnnouncementSettings & { revision: string }): ReactNode {
  const form = useApiForm({
    schema: announcementSettings,
    defaults,
    revision,
    submit: (values, seen) => api(noticeRoutes.setAnnouncement, { body: { ...values, revision: seen } }),
  });
  return (
    <Form form={form} submitLabel="Save announcement" success="Saved.">
      <CheckboxField name="enabled" label="Show the announcement" />
      <LongTextField name="text" label="Announcement" />
      <RadioField name="intent" label="Kind" options={INTENT_LABELS} />
      <CheckboxField name="authenticated" label="Only to signed-in suppliers" />
    </Form>
  );
}

export function NoticeSettings(): ReactNode {
  const settings = useApi(noticeRoutes.settings, {});
  const { refetch } = settings;
  // Only the public route is polled, because polling with the session would stop an idle session from expiring.
  const published = useApi(noticeRoutes.maintenance, {}, POLLED_FOR_MAINTENANCE).data;
  useEffect(() => {
    if (published) void refetch();
  }, [published, refetch]);
  return (
    <Loaded query={settings}>
      {({ maintenance, announcement }) => (
        <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
          <Panel
            title="Maintenance"
            lead="A maintenance page replaces the portal’s pages. The console, the sandbox, the legal pages, unsubscribing and certificate checks stay available."
          >
            <MaintenanceForm stored={maintenance} />
          </Panel>
          <Panel
            title="On the contact form"
            lead="For example, announce a known outage, so that suppliers do not need to report it."
          >
            <AnnouncementForm {...announcement} />
          </Panel>
        </SimpleGrid>
      )}
    </Loaded>
  );
}
