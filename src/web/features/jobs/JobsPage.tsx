import { Button, Group, Stack } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { JOB_STATES, jobRoutes } from '../../../contract/jobs.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { formatDateTime, SECOND } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { KEEP_ROWS, useAction, useApi } from '../../api/queries.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import { Filters, SelectFilter } from '../../ui/filters.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { oneOf, pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { ErrorNotice, Status } from '../../ui/tones.tsx';

type Job = RouteAnswer<typeof jobRoutes.list>['docs'][number];

const MAIL_KINDS: Record<string, string> = {
  'send-newsletter': 'Newsletter',
  'send-service-notice': 'Service notice',
  'send-support-answer': 'Support answer',
};
const STATE_LABELS = { FAILED: 'No more retries', RETRYING: 'Will run again' };

function State({ failedAt, runAt, due }: Job): ReactNode {
  if (due) return <Status tone="info">Running</Status>;
  return (
    <Captioned caption={formatDateTime(failedAt ?? runAt, { seconds: true })}>
      <Status tone={failedAt ? 'bad' : 'warn'}>{STATE_LABELS[failedAt ? 'FAILED' : 'RETRYING']}</Status>
    </Captioned>
  );
}

function Actions({ id, name, mail, failedAt, due }: Job): ReactNode {
  const { mutate, isPending, error } = useAction(jobRoutes.retry);
  const params = { id };
  const what = mail ? `the mail to ${mail.to}` : name;
  return (
    <Stack gap={6}>
      <Group gap={6} w="max-content" maw="100%">
        <Button
          variant="default"
          size="compact-sm"
          aria-label={`Retry ${what}`}
          loading={isPending}
          disabled={due}
          onClick={() => mutate({ params })}
        >
          Retry
        </Button>
        {failedAt && (
          <ConfirmButton
            label="Discard"
            aria-label={`Discard ${what}`}
            title={`Discard ${what}?`}
            size="compact-sm"
            consequence={
              mail ? `“${mail.subject}” will not be mailed.` : 'The job will be deleted, and its work will not be done.'
            }
            action={() => api(jobRoutes.discard, { params })}
          />
        )}
      </Group>
      <ErrorNotice error={error} />
    </Stack>
  );
}

const COLUMNS: Column<Job>[] = [
  {
    header: 'Job',
    cell: ({ name, mail, createdAt }) => (
      <Captioned caption={`Since ${formatDateTime(createdAt)}`}>
        {mail ? (
          <>
            <b>{mail.subject}</b>
            <div>
              {MAIL_KINDS[name] ?? 'Mail'} to {mail.to}
            </div>
          </>
        ) : (
          <code>{name}</code>
        )}
      </Captioned>
    ),
  },
  { header: 'Last error', cell: ({ lastError }) => lastError },
  { header: 'Attempts', fit: true, cell: ({ attempts }) => attempts },
  { header: 'Status', fit: true, cell: (job) => <State {...job} /> },
  { header: 'Actions', fit: true, cell: (job) => <Actions {...job} /> },
];

export function JobsPage(): ReactNode {
  const [params] = useSearchParams();
  const status = oneOf(JOB_STATES, params.status);
  const jobs = useApi(
    jobRoutes.list,
    { q: { status, page: pageNumber(params.page), limit: 25 } },
    // Poll only while a job is running. Constant polling would stop an idle session from expiring.
    { ...KEEP_ROWS, refetchInterval: ({ state }) => (state.data?.docs.some(({ due }) => due) ? SECOND : false) },
  );
  const retryAll = useAction(jobRoutes.retryAll);
  const actions = (
    <>
      <Button variant="default" onClick={() => jobs.refetch()}>
        Refresh
      </Button>
      {!status && Boolean(jobs.data?.totalDocs) && (
        <Button loading={retryAll.isPending} onClick={() => retryAll.mutate({})}>
          Retry all
        </Button>
      )}
    </>
  );
  const empty = (
    <Empty icon={IconCircleCheck} title={status ? 'No job matches' : 'No job has failed'}>
      A job is removed from this list when it succeeds.
    </Empty>
  );
  return (
    <Page
      title="Failed jobs"
      lead="These background jobs, such as sending mail, failed on their last attempt. Fix the cause, then retry the job."
      actions={actions}
    >
      <ErrorNotice error={retryAll.error} />
      <Stack className="panel">
        <Filters>
          <SelectFilter name="status" label="Status" options={STATE_LABELS} />
        </Filters>
        <PagedList query={jobs} empty={empty}>
          {(rows) => <DataTable label="Failed jobs" wide rows={rows} rowKey={({ id }) => id} columns={COLUMNS} />}
        </PagedList>
      </Stack>
    </Page>
  );
}
