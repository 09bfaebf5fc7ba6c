import { Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import {
  APPENDIX_FIELDS,
  CONTACT_FIELDS,
  type CountryAnswer,
  type Protocol,
  type ProtocolField,
  RECOMMENDATION_FIELDS,
  RESULT_FIELDS,
  showValue,
  TEST_INFO_FIELDS,
} from '../../../contract/protocol.ts';
import type { CheckGrade } from '../../../domain/checks/check.ts';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { ChecksSummary } from './ChecksSummary.tsx';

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

type Result = Protocol['results'][number];

/** A comment has no column, because a long text would squeeze the others. */
const { comment: COMMENT, ...SHORT_FIELDS } = RESULT_FIELDS;

const COLUMNS: Column<Result>[] = [
  { header: 'Test case', fit: true, cell: ({ testCase }) => testCase },
  ...Object.entries<ProtocolField>(SHORT_FIELDS).map(([name, field]) => ({
    header: field.label,
    // Its heading is shorter than its values, so this column would otherwise break "Passed" across two lines.
    fit: name === 'result',
    cell: (result: Result) => shown(field, result, name) || '–',
  })),
];

export function CountryAnswers({ answers = [] }: { answers: CountryAnswer[] | undefined }): ReactNode {
  if (answers.length === 0) return null;
  return (
    <>
      <Title order={3}>The country’s questions</Title>
      <Facts facts={Object.fromEntries(answers.map(({ question, answer }) => [question, answer || 'Not answered']))} />
    </>
  );
}

/** Leave out `checks` on a page that shows them elsewhere. */
export function ProtocolView({ protocol, checks }: { protocol: Protocol; checks?: CheckGrade[] }): ReactNode {
  const comments = protocol.results.map(({ testCase, comment }) => [`${COMMENT.label} on ${testCase}`, comment]);
  return (
    <Stack>
      <Title order={3}>Test info</Title>
      <Group fields={TEST_INFO_FIELDS} values={protocol.testInfo} />
      <CountryAnswers answers={protocol.answers} />
      <Title order={3}>Contact</Title>
      <Group fields={CONTACT_FIELDS} values={protocol.contact} />
      <Title order={3}>Results</Title>
      <DataTable
        label="Results by the tester"
        narrow
        rows={protocol.results}
        rowKey={({ testCase }) => testCase}
        columns={COLUMNS}
      />
      <Facts
        facts={{
          ...Object.fromEntries(comments),
          [RECOMMENDATION_FIELDS.recommendations.label]: protocol.recommendations,
        }}
      />
      {checks && (
        <>
          <Title order={3}>Checks</Title>
          <ChecksSummary checks={checks} />
        </>
      )}
      {protocol.appendix.map((entry) => (
        <details key={entry.testCase}>
          <summary>Appendix: {entry.testCase}</summary>
          <Group fields={APPENDIX_FIELDS} values={entry} />
        </details>
      ))}
    </Stack>
  );
}
