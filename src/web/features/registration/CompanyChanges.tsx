import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatDateTime } from '../../../domain/time.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { Panel } from '../../ui/Page.tsx';
import type { Application } from './DecisionForm.tsx';

function Value({ text }: { text: string }): ReactNode {
  return (
    <Text size="sm" c={text ? undefined : 'dimmed'} style={{ whiteSpace: 'pre-line' }}>
      {text || 'Empty'}
    </Text>
  );
}

export function CompanyChanges({ changes }: Application): ReactNode {
  return (
    <Panel
      title="Changes"
      lead={
        changes.length === 0
          ? 'No change to these details has been recorded.'
          : 'What the supplier has changed, newest first.'
      }
    >
      {changes.length > 0 && (
        <DataTable
          label="Changes"
          narrow
          rows={changes}
          rowKey={({ id }) => id}
          columns={[
            {
              header: 'What',
              fit: true,
              cell: ({ label, at }) => (
                <Captioned caption={formatDateTime(at)}>
                  <b>{label}</b>
                </Captioned>
              ),
            },
            { header: 'Before', cell: ({ before }) => <Value text={before} /> },
            { header: 'After', cell: ({ after }) => <Value text={after} /> },
          ]}
        />
      )}
    </Panel>
  );
}
