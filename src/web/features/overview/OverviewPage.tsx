import { SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import { overviewRoutes } from '../../../contract/overview.ts';
import { registrationReviewRoutes } from '../../../contract/registration-review.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { supplierRoutes } from '../../../contract/suppliers.ts';
import { supportRoutes } from '../../../contract/support.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { useIsAdmin } from '../../api/use-is-admin.ts';
import { DayFilter, Filters, SelectFilter } from '../../ui/filters.tsx';
import { countryOptions } from '../../ui/form/options.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { Notice } from '../../ui/tones.tsx';
import { JourneyPanels } from './JourneyPanels.tsx';
import { PeriodCharts } from './PeriodCharts.tsx';
import { useRange } from './use-range.ts';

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

function OpenTasks(): ReactNode {
  const waiting = { waitingFor: 'REVIEWER', limit: 1 } as const;
  const tasks = [
    [
      '/console/registrations',
      'Registrations to review',
      useApi(registrationReviewRoutes.queue, { q: { ...waiting, status: 'PENDING_APPROVAL' } }),
    ],
    [
      '/console/baselines',
      'Baselines to review',
      useApi(baselineReviewRoutes.queue, { q: { ...waiting, status: 'CERTIFICATION_REQUESTED' } }),
    ],
    ['/console/support', 'Open support requests', useApi(supportRoutes.queue, { q: { status: 'OPEN', limit: 1 } })],
    [
      '/console/suppliers',
      'Suppliers who are stuck',
      useApi(supplierRoutes.list, { query: { stuck: 'true', limit: '1' } }),
      { show: 'stuck' },
    ],
  ] as const;
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }} spacing="lg">
      {tasks.map(([to, label, { data }, search]) => (
        <div key={to} className="panel">
          <Text fz={32} fw={650} lh={1.2}>
            {data?.totalDocs ?? '–'}
          </Text>
          <TextLink to={to} search={search}>
            {label}
          </TextLink>
        </div>
      ))}
    </SimpleGrid>
  );
}

export function OverviewPage(): ReactNode {
  const periods = useApi(overviewRoutes.periods, { query: useRange() }, KEEP_ROWS);
  const countries = countryOptions(useApi(siteRoutes.allCountries, {}).data);
  const problem = Object.values(periods.error?.body.fields ?? {})[0];
  return (
    <Page
      title="Overview"
      lead="Your open tasks, and figures for your countries. Days are in UTC, and deleted accounts are not counted."
    >
      <ClosedRegistration />
      <OpenTasks />
      <Filters>
        <DayFilter name="from" label="From (DD.MM.YYYY)" placeholder="12 weeks earlier" />
        <DayFilter name="to" label="To (DD.MM.YYYY)" placeholder="Today" />
        <SelectFilter name="country" label="Country" options={countries} />
      </Filters>
      {problem ? (
        <Notice tone="bad">{problem}</Notice>
      ) : (
        <>
          <JourneyPanels />
          <Loaded query={periods}>{(rows) => <PeriodCharts periods={rows} />}</Loaded>
        </>
      )}
    </Page>
  );
}
