import { Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { requirementRoutes } from '../../../contract/requirements.ts';
import { acceptedVersions, describeVersions, lastAcceptedDay } from '../../../domain/checks/requirements.ts';
import { formatDay } from '../../../domain/time.ts';
import { useApi } from '../../api/queries.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Notice, Status } from '../../ui/tones.tsx';
import { RequirementFacts } from './RequirementFacts.tsx';
import { type CountryRequirements, RequirementsForm } from './RequirementsForm.tsx';

function Versions({ requirements }: CountryRequirements): ReactNode {
  const lastDay = lastAcceptedDay(requirements);
  const hasEnded = acceptedVersions(requirements, new Date()).length === 0;
  return (
    <Stack gap={2} align="flex-start">
      {describeVersions(requirements)}
      {lastDay && <Status tone={hasEnded ? 'bad' : 'warn'}>None after {formatDay(lastDay)}</Status>}
    </Stack>
  );
}

function OpenButton(country: CountryRequirements): ReactNode {
  const { name, mayEdit } = country;
  const label = mayEdit ? 'Edit' : 'View';
  return (
    <DialogButton
      label={label}
      aria-label={`${label} the requirements of ${name}`}
      title={`Requirements of ${name}`}
      size="compact-sm"
      width="lg"
    >
      {(close) => <EditOrView country={country} onDone={close} />}
    </DialogButton>
  );
}

/** If the right is taken away while the form is open, the form stays with what was typed, and the server refuses it. */
function EditOrView({ country, onDone }: { country: CountryRequirements; onDone(): void }): ReactNode {
  const [couldEdit] = useState(country.mayEdit);
  if (couldEdit || country.mayEdit) return <RequirementsForm country={country} onDone={onDone} />;
  return (
    <Stack>
      <RequirementFacts requirements={country.requirements} />
      <Notice tone="info">An administrator can give you the right to edit these requirements.</Notice>
    </Stack>
  );
}

const COLUMNS: Column<CountryRequirements>[] = [
  {
    header: 'Country',
    cell: ({ name, takesPart }) => <Captioned caption={!takesPart && 'Has no baseline testing'}>{name}</Captioned>,
  },
  { header: 'Required checks', cell: ({ requirements }) => requirements.checks.join(', ') || 'None' },
  { header: 'Interface versions', cell: (country) => <Versions {...country} /> },
  { header: 'Questions', fit: true, cell: ({ requirements }) => requirements.questions.length || 'None' },
  { header: 'Action', fit: true, cell: (country) => <OpenButton {...country} /> },
];

export function RequirementsPage(): ReactNode {
  return (
    <Page
      title="Requirements"
      lead="What each country asks of a baseline, besides the test cases. A baseline keeps the requirements that it started under."
    >
      <div className="panel">
        <Loaded query={useApi(requirementRoutes.list, {})}>
          {(rows) => <DataTable label="Requirements" rows={rows} rowKey={({ code }) => code} columns={COLUMNS} />}
        </Loaded>
      </div>
    </Page>
  );
}
