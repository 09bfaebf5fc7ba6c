import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { maintenanceSettings, noticeRoutes } from '../../../contract/notices.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import { CheckboxField } from '../../ui/form/choice-fields.tsx';
import { DateTimeField } from '../../ui/form/DateTimeField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Status } from '../../ui/tones.tsx';

type Maintenance = RouteAnswer<typeof noticeRoutes.settings>['maintenance'];

function MaintenanceState({ isPeriodRunning, enabled, ...kept }: Maintenance): ReactNode {
  const { startsAt, endsAt } = kept;
  if (!enabled && !isPeriodRunning) {
    if (!startsAt) return <Status tone="idle">Off, and not scheduled</Status>;
    return <Status tone="info">Starts on {formatDateTime(startsAt)}</Status>;
  }
  // A period that has not started yet stays scheduled.
  const ended = { ...kept, enabled: false, ...(isPeriodRunning && { startsAt: null, endsAt: null }) };
  return (
    <>
      <Status tone="warn">{endsAt && !enabled ? `On until ${formatDateTime(endsAt)}` : 'On until it is ended'}</Status>
      <ConfirmButton
        label="End maintenance now"
        isHarmless
        title="End maintenance now?"
        size="compact-sm"
        consequence="Suppliers can use the portal again immediately."
        action={() => api(noticeRoutes.setMaintenance, { body: ended })}
      />
    </>
  );
}

export function MaintenanceForm({ stored }: { stored: Maintenance }): ReactNode {
  const { isPeriodRunning, revision, ...defaults } = stored;
  const form = useApiForm({
    schema: maintenanceSettings,
    defaults,
    revision,
    submit: (values, seen) => api(noticeRoutes.setMaintenance, { body: { ...values, revision: seen } }),
  });
  return (
    <>
      <Group justify="space-between" gap="xs">
        <MaintenanceState {...stored} />
      </Group>
      <Form form={form} submitLabel="Save maintenance" success="Saved.">
        <CheckboxField
          name="enabled"
          label={isPeriodRunning ? 'Keep maintenance on after the scheduled end' : 'Maintenance is on now'}
        />
        <DateTimeField name="startsAt" label="Scheduled start" description="Until then, a banner announces it" />
        <DateTimeField name="endsAt" label="Scheduled end" />
        <LongTextField name="message" label="Maintenance message" rows={2} />
      </Form>
    </>
  );
}
