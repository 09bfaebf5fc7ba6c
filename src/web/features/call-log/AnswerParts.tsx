import { Text } from '@mantine/core';
import { type ReactNode, useMemo } from 'react';
import { DataTable } from '../../ui/DataTable.tsx';
import { answerParts, MOST_PARTS } from './answer-parts.ts';

export function AnswerParts({ xml = '' }: { xml: string | undefined }): ReactNode {
  const parts = useMemo(() => answerParts(xml).map((part, place) => ({ ...part, place })), [xml]);
  if (parts.length === 0) return null;
  return (
    <>
      <DataTable
        label="The answer, part by part"
        rows={parts.slice(0, MOST_PARTS)}
        rowKey={({ place }) => place}
        columns={[
          { header: 'Part', fit: true, cell: ({ name }) => <code>{name}</code> },
          { header: 'Value', cell: ({ value }) => <code>{value}</code> },
          { header: 'What it means', cell: ({ meaning }) => meaning },
        ]}
      />
      {parts.length > MOST_PARTS && (
        <Text size="sm" c="dimmed">
          These are the first {MOST_PARTS} parts. The response has the others.
        </Text>
      )}
    </>
  );
}
