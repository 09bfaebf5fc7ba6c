import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FailureTotal } from '../../../contract/suppliers.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { Bar } from '../../ui/Bar.tsx';
import { DataTable } from '../../ui/DataTable.tsx';

interface Props {
  kind: 'Cause' | 'Return code';
  rows: FailureTotal[];
  /** What the bars show. */
  measure: 'suppliers' | 'count';
}

export function FailureTable({ kind, rows, measure }: Props): ReactNode {
  const most = Math.max(...rows.map((row) => row[measure]));
  if (rows.length === 0)
    return (
      <Text size="sm" c="dimmed">
        {kind === 'Cause' ? 'No cause was diagnosed in this time.' : 'No call failed in this time.'}
      </Text>
    );
  return (
    <DataTable
      label={`${kind}s`}
      compact
      rows={rows}
      rowKey={({ name }) => name}
      columns={[
        {
          header: kind,
          cell: (row) => (
            <>
              {kind === 'Return code' && <code style={{ overflowWrap: 'anywhere' }}>{row.name}</code>} {row.title}
              <Bar share={row[measure] / most} />
            </>
          ),
        },
        {
          header: 'Suppliers',
          fit: true,
          hidden: measure === 'count',
          cell: ({ suppliers }) => formatCount(suppliers),
        },
        { header: 'Times', fit: true, cell: ({ count }) => formatCount(count) },
      ]}
    />
  );
}
