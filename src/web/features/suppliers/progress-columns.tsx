import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RouteAnswer } from '../../../contract/route.ts';
import { STAGE_LABELS, type Stage, type Steps, type supplierRoutes } from '../../../contract/suppliers.ts';
import { formatDate, formatDateTime } from '../../../domain/time.ts';
import { describeEnding } from '../../../domain/versions-in-use.ts';
import { Bar } from '../../ui/Bar.tsx';
import { Captioned } from '../../ui/Captioned.tsx';
import type { Column } from '../../ui/DataTable.tsx';
import { Status, type Tone } from '../../ui/tones.tsx';
import { RemindButton } from './RemindButton.tsx';

export type Progress = RouteAnswer<typeof supplierRoutes.list>['docs'][number];

const STAGE_TONES: Record<Stage, Tone> = {
  REGISTERED: 'idle',
  CONNECTED: 'info',
  TESTING: 'info',
  SUBMITTED: 'info',
  CERTIFIED: 'good',
};

/** Without it, one long company name squeezes a status until its words break. */
const STATUS_WIDTH = 112;

export function StepsPassed({ steps }: { steps: Steps | null }): ReactNode {
  if (!steps) return '–';
  return (
    <>
      {steps.passed} of {steps.total}
      <Bar share={steps.passed / steps.total} height={4} />
    </>
  );
}

export const PROGRESS_COLUMNS: Column<Progress>[] = [
  {
    header: 'Stage',
    cell: ({ stage, stuck, deactivated, lastProgressAt }) => (
      <Stack gap={4} align="flex-start" miw={STATUS_WIDTH}>
        <Status tone={STAGE_TONES[stage]}>{STAGE_LABELS[stage]}</Status>
        {stuck && <Status tone="warn">Stuck since {formatDate(lastProgressAt)}</Status>}
        {deactivated && <Status tone="bad">Deactivated</Status>}
      </Stack>
    ),
  },
  { header: 'Steps passed', fit: true, cell: (row) => <StepsPassed {...row} /> },
  {
    header: 'Last call',
    fit: true,
    cell: ({ lastCallAt }) => {
      const [day, time] = lastCallAt ? formatDateTime(lastCallAt).split(' ') : ['Never'];
      return <Captioned caption={time}>{day}</Captioned>;
    },
  },
  {
    header: 'Most common error',
    fit: true,
    cell: ({ mostCommonError }) => (mostCommonError ? <code>{mostCommonError}</code> : '–'),
  },
  {
    header: 'Versions',
    cell: ({ interfaceVersions, endingVersions }) => (
      <Stack gap={4} align="flex-start" miw={STATUS_WIDTH}>
        {interfaceVersions.join(', ') || '–'}
        {endingVersions.map((ending) => (
          <Status key={ending.version} tone="warn">
            {describeEnding(ending, new Date())}
          </Status>
        ))}
      </Stack>
    ),
  },
  {
    header: 'Reminder',
    fit: true,
    cell: (row) => (
      <Captioned caption={row.remindedAt && `Sent ${formatDate(row.remindedAt)}`}>
        {!row.deactivated && <RemindButton {...row} />}
      </Captioned>
    ),
  },
];
