import { Stack } from '@mantine/core';
import { IconSpeakerphone } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { RouteAnswer } from '../../../contract/route.ts';
import { serviceNoticeRoutes } from '../../../contract/service-notices.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { countOf, formatCount } from '../../../domain/format-count.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Bar } from '../../ui/Bar.tsx';
import { Captioned } from '../../ui/Captioned.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Empty, Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { MailingStatus } from '../../ui/MailingStatus.tsx';
import { Page } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { Status } from '../../ui/tones.tsx';
import { NoticeForm } from './NoticeForm.tsx';

const COLUMNS: Column<RouteAnswer<typeof serviceNoticeRoutes.one>>[] = [
  {
    header: 'Notice',
    cell: ({ id, title, mails, withdrawnAt }) => (
      <>
        <b>
          <TextLink to={`/console/notices/${id}`}>{title}</TextLink>
        </b>{' '}
        {withdrawnAt && <Status tone="idle">Withdrawn</Status>}
        <MailingStatus mails={mails}>To {countOf(mails.recipients, 'person', 'people')}:</MailingStatus>
      </>
    ),
  },
  { header: 'Country', fit: true, cell: ({ countryName }) => countryName },
  { header: 'Sent', cell: ({ sentAt, sentBy }) => <Captioned caption={sentBy}>{formatDateTime(sentAt)}</Captioned> },
  {
    header: 'Suppliers',
    fit: true,
    cell: ({ acknowledged, suppliers }) => (
      <>
        {formatCount(acknowledged)} of {formatCount(suppliers)} acknowledged
        <Bar share={acknowledged / (suppliers || 1)} height={4} />
      </>
    ),
  },
];

export function SentNoticesPage(): ReactNode {
  const page = String(pageNumber(useSearchParams()[0].page));
  const list = useApi(serviceNoticeRoutes.list, { query: { page, limit: '20' } }, KEEP_ROWS);
  const countries = useApi(siteRoutes.allCountries, {});
  const write = (
    <DialogButton label="Write a service notice" title="Write a service notice" variant="filled" width="lg">
      {(close) => <Loaded query={countries}>{(own) => <NoticeForm countries={own} onDone={close} />}</Loaded>}
    </DialogButton>
  );
  return (
    <Page
      title="Service notices"
      lead="A service notice is mailed to every supplier of a country, subscribed or not. It stays on a supplier’s pages until someone there acknowledges it."
      actions={write}
    >
      <Stack className="panel">
        <PagedList
          query={list}
          empty={
            <Empty icon={IconSpeakerphone} title="No service notices yet">
              Use them for what every supplier must know, such as the end of an interface version.
            </Empty>
          }
        >
          {(rows) => <DataTable label="Service notices" rows={rows} rowKey={({ id }) => id} columns={COLUMNS} />}
        </PagedList>
      </Stack>
    </Page>
  );
}
