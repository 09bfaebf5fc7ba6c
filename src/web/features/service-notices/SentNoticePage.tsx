import { IconSpeakerphone } from '@tabler/icons-react';
import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { RouteAnswer } from '../../../contract/route.ts';
import { serviceNoticeRoutes } from '../../../contract/service-notices.ts';
import { countOf, formatCount } from '../../../domain/format-count.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api, fetchFile } from '../../api/client.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import { Filters, SelectFilter } from '../../ui/filters.tsx';
import { Empty, Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { MailingStatus } from '../../ui/MailingStatus.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { SaveFileButton } from '../../ui/SaveFileButton.tsx';
import { oneOf, pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { Notice, Status } from '../../ui/tones.tsx';

const COLUMNS: Column<RouteAnswer<typeof serviceNoticeRoutes.receipts>['docs'][number]>[] = [
  {
    header: 'Supplier',
    cell: ({ supplierId, companyName, email }) => (
      <Captioned caption={email}>
        <TextLink to={`/console/suppliers/${supplierId}`}>{companyName}</TextLink>
      </Captioned>
    ),
  },
  {
    header: 'Status',
    cell: ({ acknowledgedAt, acknowledgedBy }) => (
      <Captioned caption={acknowledgedAt && `${acknowledgedBy}, ${formatDateTime(acknowledgedAt)}`}>
        <Status tone={acknowledgedAt ? 'good' : 'idle'}>{acknowledgedAt ? 'Acknowledged' : 'Not yet'}</Status>
      </Captioned>
    ),
  },
];

function Receipts({ id, acknowledged: count, suppliers }: RouteAnswer<typeof serviceNoticeRoutes.one>): ReactNode {
  const [search] = useSearchParams();
  const route = serviceNoticeRoutes.receipts;
  const acknowledged = oneOf(['true', 'false'] as const, search.acknowledged);
  const params = { id };
  const list = useApi(
    route,
    { params, query: { acknowledged, page: String(pageNumber(search.page)), limit: '25' } },
    KEEP_ROWS,
  );
  return (
    <Panel
      title="Who has acknowledged it"
      lead={`${formatCount(count)} of ${countOf(suppliers, 'supplier')}`}
      actions={
        <SaveFileButton
          name="acknowledgements.csv"
          load={() => fetchFile(route, { params, query: { acknowledged, format: 'csv' } })}
        />
      }
    >
      <Filters>
        <SelectFilter name="acknowledged" label="Show" options={{ false: 'Not yet', true: 'Acknowledged' }} />
      </Filters>
      <PagedList query={list} empty={<Empty icon={IconSpeakerphone} title="No supplier matches" />}>
        {(rows) => (
          <DataTable label="Suppliers" rows={rows} rowKey={({ supplierId }) => supplierId} columns={COLUMNS} />
        )}
      </PagedList>
    </Panel>
  );
}

export function SentNoticePage(): ReactNode {
  const { id } = useParams({ strict: false });
  const query = useApi(serviceNoticeRoutes.one, { params: { id } });
  const { data } = query;
  const withdraw = data?.withdrawnAt === null && (
    <ConfirmButton
      label="Withdraw"
      title="Withdraw this notice?"
      consequence="It is taken off the suppliers’ pages, and mails that still wait are not sent. Mails that were sent cannot be taken back."
      action={() => api(serviceNoticeRoutes.withdraw, { params: { id } })}
    />
  );
  return (
    <Page
      above={<TextLink to="/console/notices">Back to service notices</TextLink>}
      title={data?.title ?? 'Service notice'}
      lead={data && `For ${data.countryName}, sent by ${data.sentBy} on ${formatDateTime(data.sentAt)}`}
      actions={withdraw}
    >
      <Loaded query={query}>
        {(notice) => (
          <>
            {notice.withdrawnAt && (
              <Notice tone="info">It was withdrawn on {formatDateTime(notice.withdrawnAt)}.</Notice>
            )}
            <Panel title="Text">
              <Markdown>{notice.content}</Markdown>
              <MailingStatus mails={notice.mails}>
                To {countOf(notice.mails.recipients, 'person', 'people')}:
              </MailingStatus>
            </Panel>
            <Receipts {...notice} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
