import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { spellOut } from '../../../domain/diagnosis/visible.ts';
import type { PackScan } from '../../../domain/scanner/read-pack-code.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Notice, Status } from '../../ui/tones.tsx';

export function PackFields({ scan: { scheme, fields, missing, substitute } }: { scan: PackScan }): ReactNode {
  return (
    <Panel
      title={`This pack has a ${scheme === 'GTIN' ? 'GS1' : 'PPN'} code`}
      lead="Compare each value with the text on the pack, including upper and lower case. The pack itself is not verified."
    >
      {missing.length > 0 && (
        <Notice
          tone="warn"
          title={`The scan has no ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(missing)}`}
        >
          A verification needs four fields. If the pack shows them all, the scanner probably does not send the
          separator. Scan the check codes to find out.
        </Notice>
      )}
      {substitute && (
        <Notice tone="warn" title={`The separator between the fields arrives as ${spellOut(substitute)}`}>
          Your software can read the fields only if it expects this. Scan the check codes to see what to change.
        </Notice>
      )}
      <DataTable
        label="The fields of the scanned code"
        rows={fields.map((field, place) => ({ ...field, place }))}
        rowKey={({ place }) => place}
        columns={[
          { header: 'Field', cell: ({ name }) => name },
          { header: 'Identifier', fit: true, cell: ({ identifier }) => <code>{identifier}</code> },
          { header: 'Value', cell: ({ value }) => <code>{spellOut(value)}</code> },
          {
            header: 'Form',
            cell: ({ problem }) =>
              problem ? (
                <>
                  <Status tone="bad">Wrong</Status>
                  <Text size="sm">{problem}</Text>
                </>
              ) : (
                <Status tone="good">Fine</Status>
              ),
          },
        ]}
      />
    </Panel>
  );
}
