import '@mantine/charts/styles.css';
import { BarChart } from '@mantine/charts';
import { SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import { overviewRoutes, type WeekFigures } from '../../../contract/overview.ts';
import { registrationReviewRoutes } from '../../../contract/registration-review.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { supportRoutes } from '../../../contract/support.ts';
import { formatDate } from '../../../domain/time.ts';
import { useApi } from '../../api/queries.ts';
import { useIsAdmin } from '../../api/use-is-admin.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { Notice } from '../../ui/tones.tsx';

type Figure = Exclude<keyof WeekFigures, 'week'>;

const LABELS: Record<Figure, string> = {
  registrations: 'Registrations',
  certifications: 'Certifications',
  downloads: 'Downloads',
  registrationWait: 'Registrations (hours)',
  baselineWait: 'Baselines (hours)',
};
const CHARTS: Record<string, Figure[]> = {
  Registrations: ['registrations'],
  'Median wait for a decision': ['registrationWait', 'baselineWait'],
  'Document downloads': ['downloads'],
  Certifications: ['certifications'],
};
const COLOURS = ['teal.6', 'yellow.8'];

function Chart({ title, figures, weeks }: { title: string; figures: Figure[]; weeks: WeekFigures[] }): ReactNode {
  const data = weeks.map((row) => ({ ...row, week: formatDate(row.week, 'UTC').slice(0, 6) }));
  const series = figures.map((name, index) => ({ name, label: LABELS[name], color: COLOURS[index] }));
  const columns = figures.map((name) => ({ header: LABELS[name], cell: (row: WeekFigures) => row[name] ?? '–' }));
  return (
    <Panel title={title} lead="By week">
      <BarChart
        h={190}
        data={data}
        dataKey="week"
        series={series}
        withLegend={figures.length > 1}
        textColor="var(--muted)"
        gridColor="var(--line)"
        yAxisProps={{ width: 32, allowDecimals: figures.length > 1 }}
      />
      <details>
        <summary>As a table</summary>
        <DataTable
          label={title}
          compact
          rows={data}
          rowKey={({ week }) => week}
          columns={[{ header: 'Week of', cell: ({ week }) => week }, ...columns]}
        />
      </details>
    </Panel>
  );
}

function ClosedRegistration(): ReactNode {
  const isClosed = useApi(siteRoutes.about, {}).data?.registrationOpen === false;
  const isAdmin = useIsAdmin();
  return (
    isClosed && (
      <Notice tone="warn" title="Suppliers cannot register yet">
        {isAdmin ? (
          <TextLink to="/console/settings">Publish the three legal texts</TextLink>
        ) : (
          'An administrator must publish the legal texts'
        )}{' '}
        first.
      </Notice>
    )
  );
}

export function OverviewPage(): ReactNode {
  const waiting = [
    [
      '/console/registrations',
      'Registrations to review',
      useApi(registrationReviewRoutes.queue, { q: { status: 'PENDING_APPROVAL', limit: 1 } }).data,
    ],
    [
      '/console/baselines',
      'Baselines to review',
      useApi(baselineReviewRoutes.queue, { q: { status: 'CERTIFICATION_REQUESTED', limit: 1 } }).data,
    ],
    [
      '/console/support',
      'Open support requests',
      useApi(supportRoutes.queue, { q: { status: 'OPEN', limit: 1 } }).data,
    ],
  ] as const;
  return (
    <Page
      title="Overview"
      lead="Your open tasks, and figures for the last twelve weeks in your countries. Deleted accounts are not counted."
    >
      <ClosedRegistration />
      <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="lg">
        {waiting.map(([to, label, page]) => (
          <div key={to} className="panel">
            <Text fz={32} fw={650} lh={1.2}>
              {page?.totalDocs ?? '–'}
            </Text>
            <TextLink to={to}>{label}</TextLink>
          </div>
        ))}
      </SimpleGrid>
      <Loaded query={useApi(overviewRoutes.weeks, {})}>
        {(weeks) => (
          <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
            {Object.entries(CHARTS).map(([title, figures]) => (
              <Chart key={title} title={title} figures={figures} weeks={weeks} />
            ))}
          </SimpleGrid>
        )}
      </Loaded>
    </Page>
  );
}
