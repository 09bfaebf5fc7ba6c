import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import {
  type AnnouncementSettings,
  announcementSettings,
  INTENT_LABELS,
  type MaintenanceSettings,
  maintenanceSettings,
  noticeRoutes,
} from '../../../contract/notices.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { CheckboxField, RadioField } from '../../ui/form/choice-fields.tsx';
import { DateTimeField } from '../../ui/form/DateTimeField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';

function MaintenanceForm({ defaults }: { defaults: MaintenanceSettings }): ReactNode {
  const form = useApiForm({
    schema: maintenanceSettings,
    defaults,
    submit: (body) => api(noticeRoutes.setMaintenance, { body }),
  });
  return (
    <Form form={form} submitLabel="Save maintenance" success="Saved.">
      <CheckboxField name="enabled" label="Maintenance is on now" />
      <DateTimeField name="startsAt" label="Scheduled start" description="Until then, a banner announces it" />
      <DateTimeField name="endsAt" label="Scheduled end" />
      <LongTextField name="message" label="Maintenance message" rows={2} />
    </Form>
  );
}

function AnnouncementForm({ defaults }: { defaults: AnnouncementSettings }): ReactNode {
  const form = useApiForm({
    schema: announcementSettings,
    defaults,
    submit: (body) => api(noticeRoutes.setAnnouncement, { body }),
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
  return (
    <Loaded query={useApi(noticeRoutes.settings, {})}>
      {({ maintenance, announcement }) => (
        <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
          <Panel
            title="Maintenance"
            lead="A maintenance page replaces the portal’s pages. The console, the sandbox and certificate checks stay available."
          >
            <MaintenanceForm defaults={maintenance} />
          </Panel>
          <Panel
            title="On the contact form"
            lead="For example, announce a known outage, so that suppliers do not need to report it."
          >
            <AnnouncementForm defaults={announcement} />
          </Panel>
        </SimpleGrid>
      )}
    </Loaded>
  );
}
