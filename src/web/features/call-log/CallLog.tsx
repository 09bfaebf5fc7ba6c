import { Box, Group, Stack, Text } from '@mantine/core';
import { IconActivity } from '@tabler/icons-react';
import { type ReactNode, useDeferredValue, useMemo } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { callLogRoutes } from '../../../contract/call-log.ts';
import { tryCallRoutes } from '../../../contract/try-call.ts';
import { findOperation } from '../../../domain/operations.ts';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { useDownloadUrl } from '../../api/download-links.ts';
import { useMay } from '../../api/use-profile.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { DownloadLink } from '../../ui/DownloadLink.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { BulkProgress } from './BulkProgress.tsx';
import { CallUser } from './CallUser.tsx';
import { CallBadges, ShortDiagnosis } from './Diagnosis.tsx';
import { describeOperation } from './describe-operation.ts';
import { EndingVersionBadge, EndingVersionsNotice } from './EndingVersions.tsx';
import { LogFilters, NO_FILTERS, useLogFilters } from './LogFilters.tsx';
import type { LoggedCall } from './logged-call.ts';
import { ReturnCode } from './ReturnCode.tsx';
import { useLogPage } from './use-log-page.ts';

const PAGE_SIZE = 20;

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

/** Leads with what helps most: the diagnosis, or else the field that was refused. */
function Description({ call }: { call: LoggedCall }): ReactNode {
  const { diagnosis, problem, description, outcome, bulk } = call;
  return (
    <Box miw={150}>
      {diagnosis && <ShortDiagnosis diagnosis={diagnosis} />}
      {(!diagnosis || outcome === 'SUCCESS') && (
        <Text size="sm" lineClamp={3}>
          {problem ?? description}
        </Text>
      )}
      {bulk && <BulkProgress bulk={bulk} />}
      <CallBadges {...call} />
      <EndingVersionBadge version={call.version} />
    </Box>
  );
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
    cell: (call) => <Description call={call} />,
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
  const maySend = useMay(tryCallRoutes.send);
  const filters = useLogFilters();
  const csvUrl = useDownloadUrl(callLogRoutes.download)({ query: { ...filters, packageId } });
  const q = { ...filters, packageId, bodies: false, page: pageNumber(params.page), limit: PAGE_SIZE };
  const ofSet = isBaseline ? baselineRoutes.results : callLogRoutes.ofSet;
  const calls = useLogPage(packageId ? ofSet : callLogRoutes.ofAccount, q);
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
      {filters.search &&
        'Enter a whole serial number with its upper and lower case, at least the first four characters of an id, or a part of a SubUserId, software name or version.'}
    </Empty>
  ) : (
    <Empty icon={IconActivity} title="No calls yet" action={maySend && firstCall}>
      Calls appear here as your software sends them{isBaseline ? '' : `, and are kept for ${KEPT_DAYS.calls} days`}.
    </Empty>
  );
  return (
    <Stack>
      <EndingVersionsNotice />
      {(isFiltered || calls.isPlaceholderData || calls.data?.totalDocs !== 0) && <LogFilters />}
      <PagedList query={calls} empty={empty}>
        {(rows) => <CallTable rows={rows} />}
      </PagedList>
      {Boolean(calls.data?.totalDocs) && (
        <Group>
          <DownloadLink small href={csvUrl}>
            Download {isFiltered ? 'the matching calls' : 'all calls'} as CSV
          </DownloadLink>
        </Group>
      )}
    </Stack>
  );
}
