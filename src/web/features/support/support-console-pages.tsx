import { Grid, Group, Stack, Text } from '@mantine/core';
import { IconInbox } from '@tabler/icons-react';
import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { isoCountryName } from '../../../contract/iso-countries.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import {
  ENVIRONMENT_LABELS,
  REQUEST_STATUS_LABELS,
  REQUEST_STATUSES,
  type RequestStatus,
  supportRoutes,
  URGENCY_LABELS,
} from '../../../contract/support.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { Filters, SearchFilter, SelectFilter } from '../../ui/filters.tsx';
import { CheckboxField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Empty, Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { oneOf, pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { Status } from '../../ui/tones.tsx';
import { CallDetails } from '../call-log/CallDetails.tsx';
import { describeOperation } from '../call-log/cells.tsx';
import { CountryFilter } from '../site/CountryFilter.tsx';

const { OPEN: WAITING, ...OTHER_STATUSES } = REQUEST_STATUS_LABELS;
const TONES = { OPEN: 'warn', ANSWERED: 'info', CLOSED: 'good' } as const;

const RequestBadge = ({ status }: { status: RequestStatus }): ReactNode => (
  <Status tone={TONES[status]}>{REQUEST_STATUS_LABELS[status]}</Status>
);

export function SupportQueuePage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const status = params.status ? oneOf(REQUEST_STATUSES, params.status) : 'OPEN';
  const queue = useApi(
    supportRoutes.queue,
    { q: { status, country: params.country, search: params.search, page: pageNumber(params.page), limit: 25 } },
    KEEP_ROWS,
  );
  const showAll = (
    <ButtonLink variant="default" to="/console/support" search={{ status: 'all' }}>
      Show all requests
    </ButtonLink>
  );
  return (
    <Page title="Support" lead="Messages from the contact form, oldest first.">
      <Stack className="panel">
        <Filters>
          <SearchFilter name="search" label="Search" placeholder="Reference, name or words" />
          <SelectFilter name="status" label="Status" unset={WAITING} options={{ ...OTHER_STATUSES, all: 'All' }} />
          <CountryFilter />
        </Filters>
        <PagedList
          query={queue}
          onPage={(page) => setParams({ page })}
          empty={<Empty icon={IconInbox} title="No request here" action={showAll} />}
        >
          {(rows) => (
            <DataTable
              label="Support requests"
              rows={rows}
              rowKey={({ id }) => id}
              columns={[
                {
                  header: 'Reference',
                  fit: true,
                  cell: ({ id, reference }) => (
                    <TextLink to={`/console/support/${id}`}>
                      <code>{reference}</code>
                    </TextLink>
                  ),
                },
                {
                  header: 'Request',
                  cell: ({ form }) => (
                    <>
                      <b>{form.reason}</b>, from {form.firstName} {form.lastName}
                      <Text size="sm" c="dimmed" lineClamp={2}>
                        {form.description}
                      </Text>
                    </>
                  ),
                },
                { header: 'Priority', fit: true, cell: ({ form }) => URGENCY_LABELS[form.priority] },
                { header: 'Received', fit: true, cell: ({ createdAt }) => formatDateTime(createdAt) },
                { header: 'Status', fit: true, cell: (row) => <RequestBadge {...row} /> },
              ]}
            />
          )}
        </PagedList>
      </Stack>
    </Page>
  );
}

function AnswerForm({ id }: { id: string }): ReactNode {
  const route = supportRoutes.answer;
  const form = useApiForm({
    schema: route.body,
    defaults: { message: '', close: false },
    submit: (body) => api(route, { params: { id }, body }),
    clearWhenDone: true,
  });
  return (
    <Form form={form} submitLabel="Send" success="Done.">
      <LongTextField
        name="message"
        label="Your answer"
        description="It is mailed to the sender, whose reply goes to the support address"
        rows={6}
      />
      <CheckboxField name="close" label="Close the request" />
    </Form>
  );
}

function Request({
  request: { id, form, signedIn, transaction, replies },
}: {
  request: RouteAnswer<typeof supportRoutes.one>;
}): ReactNode {
  const facts = {
    From: `${form.firstName} ${form.lastName} (${signedIn ? 'signed in' : 'a guest'})\n${form.email}`,
    Company: form.companyName,
    Phone: form.phone,
    Country: isoCountryName(form.country),
    Environment: ENVIRONMENT_LABELS[form.environment],
    Application: form.application,
    Priority: URGENCY_LABELS[form.priority],
    Description: form.description,
  };
  return (
    <Grid gap="lg">
      <Grid.Col span={{ base: 12, lg: 7 }}>
        <Stack gap="lg">
          <Panel title={form.reason}>
            <Facts facts={facts} />
          </Panel>
          {transaction && (
            <Panel title={`Attached: ${describeOperation(transaction.businessProcessId)}`}>
              <CallDetails call={transaction} />
            </Panel>
          )}
        </Stack>
      </Grid.Col>
      <Grid.Col span={{ base: 12, lg: 5 }}>
        <Panel title="Answers">
          {replies.map(({ by, at, message }) => (
            <div key={at}>
              <Text size="xs" c="dimmed">
                {by}, {formatDateTime(at)}
              </Text>
              <Text size="sm" style={{ whiteSpace: 'pre-line' }}>
                {message}
              </Text>
            </div>
          ))}
          <AnswerForm id={id} />
        </Panel>
      </Grid.Col>
    </Grid>
  );
}

export function SupportRequestPage(): ReactNode {
  const { id } = useParams({ strict: false });
  const query = useApi(supportRoutes.one, { params: { id } });
  const { data } = query;
  return (
    <Page
      above={<TextLink to="/console/support">Back to support</TextLink>}
      title={`Request ${data?.reference ?? ''}`}
      lead={
        data && (
          <Group gap="xs">
            <RequestBadge {...data} /> Received {formatDateTime(data.createdAt)}
          </Group>
        )
      }
    >
      <Loaded query={query}>{(request) => <Request request={request} />}</Loaded>
    </Page>
  );
}
