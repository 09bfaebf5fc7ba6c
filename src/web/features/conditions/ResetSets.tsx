import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { testPackRoutes } from '../../../contract/test-packs.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { ResetSetButton } from './ResetSetButton.tsx';

export function ResetSets(): ReactNode {
  return (
    <Loaded query={useApi(testPackRoutes.list, {})}>
      {(sets) =>
        sets.length === 0 ? (
          <Text size="sm">
            You have no standard set. <TextLink to="/portal/testing">Create one</TextLink>
          </Text>
        ) : (
          <DataTable
            label="Standard sets"
            rows={sets}
            rowKey={({ id }) => id}
            columns={[
              {
                header: 'Set',
                cell: ({ id, testCaseName }) => (
                  <TextLink to="/portal/testing" search={{ set: id, tab: 'packs' }}>
                    {testCaseName}
                  </TextLink>
                ),
              },
              { header: 'Packs', fit: true, cell: ({ totalPacks }) => formatCount(totalPacks) },
              { header: 'Action', fit: true, cell: (set) => <ResetSetButton set={set} /> },
            ]}
          />
        )
      }
    </Loaded>
  );
}
