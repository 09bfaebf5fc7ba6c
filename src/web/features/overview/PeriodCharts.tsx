import '@mantine/charts/styles.css';
import { BarChart } from '@mantine/charts';
import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import type { PeriodFigures } from '../../../contract/overview.ts';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import { formatDate } from '../../../domain/time.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Panel } from '../../ui/Page.tsx';
import { CsvButton } from './CsvButton.tsx';

type Figure = Exclude<keyof PeriodFigures, 'week' | 'unit'>;

const LABELS: Record<Figure, string> = {
  registrations: 'Registrations',
  certifications: 'Certifications',
  downloads: 'Downloads',
  registrationWait: 'Registrations (hours)',
  baselineWait: 'Baselines (hours)',
};
const CHARTS: { title: string; note?: string; figures: Figure[] }[] = [
  { title: 'Registrations', figures: ['registrations'] },
  {
    title: 'Median wait for a decision',
    note: 'without the wait for a supplier’s answer',
    figures: ['registrationWait', 'baselineWait'],
  },
  { title: 'Document downloads', note: `kept for ${KEPT_DAYS.telemetry} days`, figures: ['downloads'] },
  { title: 'Certifications', figures: ['certifications'] },
];
const COLOURS = ['teal.6', 'yellow.8'];
/** The part of DD.MM.YYYY that names a period. */
const DATE_PARTS = { week: [0, 6], month: [3], year: [6] };

function Chart({ title, note, figures, periods }: (typeof CHARTS)[number] & { periods: PeriodFigures[] }): ReactNode {
  const unit = periods[0]?.unit ?? 'week';
  const data = periods.map((row) => ({ ...row, name: formatDate(row.week, 'UTC').slice(...DATE_PARTS[unit]) }));
  const series = figures.map((name, index) => ({ name, label: LABELS[name], color: COLOURS[index] }));
  const columns = figures.map((name) => ({ header: LABELS[name], cell: (row: PeriodFigures) => row[name] ?? '–' }));
  return (
    <Panel
      title={title}
      lead={[`By ${unit}`, note].filter(Boolean).join(', ')}
      actions={<CsvButton table="periods" title={title} />}
    >
      <BarChart
        h={190}
        data={data}
        dataKey="name"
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
          rows={periods}
          rowKey={({ week }) => week}
          columns={[
            { header: unit === 'week' ? 'Week of' : 'From', cell: ({ week }) => formatDate(week, 'UTC') },
            ...columns,
          ]}
        />
      </details>
    </Panel>
  );
}

export function PeriodCharts({ periods }: { periods: PeriodFigures[] }): ReactNode {
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
      {CHARTS.map((chart) => (
        <Chart key={chart.title} {...chart} periods={periods} />
      ))}
    </SimpleGrid>
  );
}
