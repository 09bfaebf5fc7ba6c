import { SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { FUNNEL_LABELS, type FunnelStep, overviewRoutes } from '../../../contract/overview.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Bar } from '../../ui/Bar.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { FailureTable } from '../suppliers/FailureTable.tsx';
import { CsvButton } from './CsvButton.tsx';
import { useRange } from './use-range.ts';

const SHOWN_FAILURES = 8;

function Funnel({ steps }: { steps: FunnelStep[] }): ReactNode {
  const all = steps[0]?.count ?? 0;
  if (all === 0)
    return (
      <Text size="sm" c="dimmed">
        Nobody applied in this time.
      </Text>
    );
  return (
    <DataTable
      label="Stages"
      compact
      rows={steps}
      rowKey={({ stage }) => stage}
      columns={[
        { header: 'Stage', fit: true, cell: ({ stage }) => FUNNEL_LABELS[stage] },
        {
          header: 'Share',
          cell: ({ count }) => (
            <>
              <Text span size="xs">
                {Math.round((100 * count) / all)}%
              </Text>
              <Bar share={count / all} height={12} />
            </>
          ),
        },
        { header: 'Number', fit: true, cell: ({ count }) => formatCount(count) },
      ]}
    />
  );
}

function Failures({ table, title, lead }: { table: 'causes' | 'errors'; title: string; lead: string }): ReactNode {
  const query = useApi(overviewRoutes[table], { query: useRange() }, KEEP_ROWS);
  return (
    <Panel title={title} lead={lead} actions={<CsvButton table={table} title={title} />}>
      <Loaded query={query}>
        {(rows) => (
          <>
            <FailureTable
              kind={table === 'causes' ? 'Cause' : 'Return code'}
              rows={rows.slice(0, SHOWN_FAILURES)}
              measure="suppliers"
            />
            {rows.length > SHOWN_FAILURES && (
              <Text size="sm" c="dimmed">
                The CSV file has all {rows.length}.
              </Text>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

export function JourneyPanels(): ReactNode {
  const title = 'From registration to certificate';
  const funnel = useApi(overviewRoutes.funnel, { query: useRange() }, KEEP_ROWS);
  return (
    <>
      <Panel
        title={title}
        lead="How far those who first applied in this time have come by today"
        actions={<CsvButton table="funnel" title={title} />}
      >
        <Loaded query={funnel}>{(steps) => <Funnel steps={steps} />}</Loaded>
      </Panel>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <Failures table="causes" title="Most common causes of failure" lead="As the sandbox has diagnosed them" />
        <Failures table="errors" title="Most common errors" lead="Including the errors that test steps ask for" />
      </SimpleGrid>
    </>
  );
}
