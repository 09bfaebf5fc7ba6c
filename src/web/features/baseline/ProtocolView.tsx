import { Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import {
  APPENDIX_FIELDS,
  CONTACT_FIELDS,
  type Protocol,
  type ProtocolField,
  RECOMMENDATION_FIELDS,
  RESULT_FIELDS,
  showValue,
  TEST_INFO_FIELDS,
} from '../../../contract/protocol.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Facts } from '../../ui/Facts.tsx';

const shown = (field: ProtocolField, values: object, name: string): string =>
  showValue(field, (values as Record<string, string>)[name]);

function Group({ fields, values }: { fields: Record<string, ProtocolField>; values: object }): ReactNode {
  return (
    <Facts
      facts={Object.fromEntries(
        Object.entries(fields).map(([name, field]) => [field.label, shown(field, values, name)]),
      )}
    />
  );
}

export function ProtocolView({ protocol }: { protocol: Protocol }): ReactNode {
  const columns = Object.entries<ProtocolField>(RESULT_FIELDS).map(([name, field]) => ({
    header: field.label,
    cell: (result: object) => shown(field, result, name) || '–',
  }));
  return (
    <Stack>
      <Title order={3}>Test info</Title>
      <Group fields={TEST_INFO_FIELDS} values={protocol.testInfo} />
      <Title order={3}>Contact</Title>
      <Group fields={CONTACT_FIELDS} values={protocol.contact} />
      <Title order={3}>Results</Title>
      <DataTable<Protocol['results'][number]>
        label="Results by the tester"
        rows={protocol.results}
        rowKey={({ testCase }) => testCase}
        columns={[{ header: 'Test case', fit: true, cell: ({ testCase }) => testCase }, ...columns]}
      />
      <Group fields={RECOMMENDATION_FIELDS} values={protocol} />
      {protocol.appendix.map((entry) => (
        <details key={entry.testCase}>
          <summary>Appendix: {entry.testCase}</summary>
          <Group fields={APPENDIX_FIELDS} values={entry} />
        </details>
      ))}
    </Stack>
  );
}
