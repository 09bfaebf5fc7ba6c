import { Stack, Text } from '@mantine/core';
import { IconActivity } from '@tabler/icons-react';
import { type ReactNode, useDeferredValue, useMemo } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { callLogRoutes } from '../../../contract/call-log.ts';
import { findOperation, OPERATIONS } from '../../../domain/operations.ts';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import { LOGGED_OUTCOMES } from '../../../domain/return-codes.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { Filters, PeriodFilter, periodOf, SearchFilter, SelectFilter } from '../../ui/filters.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { oneOf, pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { BulkProgress } from './BulkProgress.tsx';
import { CallUser, UserFilter } from './CallUser.tsx';
import { CallBadges } from './Diagnosis.tsx';
import { describeOperation } from './describe-operation.ts';
import type { LoggedCall } from './logged-call.ts';
import { OUTCOME_LABELS, ReturnCode } from './ReturnCode.tsx';

const PAGE_SIZE = 20;
export const NO_FILTERS = {
  search: undefined,
  user: undefined,
  operation: undefined,
  outcome: undefined,
  from: undefined,
  to: undefined,
  page: undefined,
};

const OPERATION_OPTIONS = [
  { value: 'ping', label: 'Ping' },
  ...OPERATIONS.filter(({ form, service }) => service && form !== 'ping')
    .map(({ code }) => ({ value: code, label: describeOperation(code) }))
    .sort((a, b) => a.value.localeCompare(b.value)),
];

function Process({ businessProcessId: code }: LoggedCall): ReactNode {
  const operation = findOperation(code);
  if (!operation || operation.form === 'ping') return describeOperation(code);
  return (
    <Captioned caption={operation.title}>
      <code style={{ display: 'block', minWidth: '11ch' }}>{code}</code>
    </Captioned>
  );
}

function DateAndTime({ at }: { at: string }): ReactNode {
  const [day, time] = formatDateTime(at, { seconds: true }).split(' ');
  return <Captioned caption={time}>{day}</Captioned>;
}

const COLUMNS: Column<LoggedCall>[] = [
  { header: 'Date', fit: true, cell: (call) => <DateAndTime at={call.startDate} /> },
  {
    header: 'Transaction',
    cell: (call) => <code style={{ display: 'block', minWidth: '16.5ch' }}>{call.extTrxId || '–'}</code>,
  },
  { header: 'User', cell: (call) => <CallUser userId={call.userId} /> },
  { header: 'Process ID', cell: (call) => <Process {...call} /> },
  { header: 'Return code', fit: true, cell: (call) => <ReturnCode {...call} /> },
  {
    header: 'Description',
    cell: (call) => (
      <>
        <Text size="sm" lineClamp={3} miw={150}>
          {call.description}
        </Text>
        {call.bulk && <BulkProgress bulk={call.bulk} />}
        <CallBadges {...call} />
      </>
    ),
  },
  {
    header: 'Test set',
    cell: (call) => (
      <Text size="sm" lineClamp={2} miw={70}>
        {call.testSets.map(({ name }) => name).join(', ') || '–'}
      </Text>
    ),
  },
  { header: 'Action', fit: true, cell: (call) => <TextLink search={{ trx: call.nmvsTrxId }}>Show details</TextLink> },
];

/** Under load, all rows change four times a second. Deferred rendering keeps scrolling smooth. */
function CallTable({ rows }: { rows: LoggedCall[] }): ReactNode {
  const shown = useDeferredValue(rows);
  return useMemo(
    () => <DataTable label="Calls" wide="very" columns={COLUMNS} rows={shown} rowKey={({ nmvsTrxId }) => nmvsTrxId} />,
    [shown],
  );
}

interface CallLogProps {
  packageId?: string;
  /** The set is a baseline package or a practice run. */
  isBaseline?: boolean;
  firstCall: ReactNode;
}

/** Lists the calls of one set, or of the whole account if there is no `packageId`. New calls appear automatically. */
export function CallLog({ packageId, isBaseline, firstCall }: CallLogProps): ReactNode {
  const [params] = useSearchParams();
  const { search, operation } = params;
  const filters = {
    search,
    userId: params.user,
    operation,
    outcome: oneOf(LOGGED_OUTCOMES, params.outcome),
    ...periodOf(params),
  };
  const q = { ...filters, packageId, bodies: false, page: pageNumber(params.page), limit: PAGE_SIZE };
  const ofSet = isBaseline ? baselineRoutes.results : callLogRoutes.ofSet;
  const calls = useApi(packageId ? ofSet : callLogRoutes.ofAccount, { q }, KEEP_ROWS);
  const isFiltered = Object.values(filters).some(Boolean);
  const empty = isFiltered ? (
    <Empty
      icon={IconActivity}
      title="No call matches"
      action={
        <ButtonLink variant="default" search={NO_FILTERS}>
          Clear the filters
        </ButtonLink>
      }
    >
      {search &&
        'To search, enter a complete serial number or transaction id, with the same upper and lower case as in the call.'}
    </Empty>
  ) : (
    <Empty icon={IconActivity} title="No calls yet" action={firstCall}>
      Calls appear here as your software sends them{isBaseline ? '' : `, and are kept for ${KEPT_DAYS.calls} days`}.
    </Empty>
  );
  return (
    <Stack>
      {(isFiltered || calls.isPlaceholderData || calls.data?.totalDocs !== 0) && (
        <Filters>
          <SearchFilter name="search" label="Search" placeholder="Serial or transaction id" />
          <UserFilter />
          <SelectFilter name="operation" label="Operation" options={OPERATION_OPTIONS} />
          <SelectFilter name="outcome" label="Outcome" options={OUTCOME_LABELS} />
          <PeriodFilter />
        </Filters>
      )}
      <PagedList query={calls} empty={empty}>
        {(rows) => <CallTable rows={rows} />}
      </PagedList>
    </Stack>
  );
}
