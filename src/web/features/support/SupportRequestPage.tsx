import { Grid, Group, Stack } from '@mantine/core';
import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { isoCountryName } from '../../../contract/iso-countries.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { ENVIRONMENT_LABELS, supportRoutes, URGENCY_LABELS } from '../../../contract/support.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { useApi } from '../../api/queries.ts';
import { Facts } from '../../ui/Facts.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { QueueLink } from '../../ui/ReviewQueue.tsx';
import { Assignee } from '../assignments/Assignee.tsx';
import { CallDetails } from '../call-log/CallDetails.tsx';
import { describeOperation } from '../call-log/describe-operation.ts';
import { Answers } from './Answers.tsx';
import { RequestBadge } from './RequestBadge.tsx';

function Request({ request }: { request: RouteAnswer<typeof supportRoutes.one> }): ReactNode {
  const { form, signedIn, transaction } = request;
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
        <Answers request={request} />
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
      above={<QueueLink to="/console/support">Back to support</QueueLink>}
      title={`Request ${data?.reference ?? ''}`}
      actions={
        data?.supplierId && (
          <ButtonLink variant="default" to={`/console/suppliers/${data.supplierId}`}>
            Open the supplier
          </ButtonLink>
        )
      }
      lead={
        data && (
          <Group gap="xs">
            <RequestBadge {...data} /> Received {formatDateTime(data.createdAt)}
          </Group>
        )
      }
    >
      {data && <Assignee kind="request" item={data} />}
      <Loaded query={query}>{(request) => <Request key={id} request={request} />}</Loaded>
    </Page>
  );
}
