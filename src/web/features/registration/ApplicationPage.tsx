import { Grid, Group, Stack, Text } from '@mantine/core';
import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { listProducts } from '../../../contract/company-facts.ts';
import { registrationReviewRoutes } from '../../../contract/registration-review.ts';
import { REJECTION_REASON_LABELS } from '../../../contract/vocabulary.ts';
import { formatDate, formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { useIsAdmin } from '../../api/use-is-admin.ts';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { QueueLink } from '../../ui/ReviewQueue.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { Assignee } from '../assignments/Assignee.tsx';
import { ReviewedRegistrationConversation } from '../conversation/conversations.tsx';
import { WaitingBadge } from '../conversation/WaitingBadge.tsx';
import { SupplierData } from '../privacy/SupplierData.tsx';
import { SupplierTeam } from '../team/SupplierTeam.tsx';
import { CompanyChanges } from './CompanyChanges.tsx';
import { CompanyFacts } from './CompanyFacts.tsx';
import { CountryStatus } from './CountryStatus.tsx';
import { type Application, DecisionForm } from './DecisionForm.tsx';

const WAITING_REASONS: Partial<Record<Application['status'], string>> = {
  PENDING_EMAIL_CONFIRMATION: 'You can decide when the supplier has confirmed its e-mail address.',
  PENDING_SP_FETCH: 'You can decide when the document service has recorded this registration.',
};

function NextInQueue(): ReactNode {
  const [params] = useSearchParams();
  const { data } = useApi(
    registrationReviewRoutes.queue,
    {
      q: {
        status: 'PENDING_APPROVAL',
        waitingFor: 'REVIEWER',
        mine: params.assigned === 'me',
        country: params.country,
        limit: 1,
      },
    },
    { staleTime: 0 },
  );
  const next = data?.docs[0];
  return (
    next && (
      <Group>
        <ButtonLink to={`/console/registrations/${next.id}`} search={params}>
          Review the next ({data.totalDocs} waiting)
        </ButtonLink>
      </Group>
    )
  );
}

function Decisions(application: Application): ReactNode {
  const { id, status, decisions } = application;
  return (
    <Panel title="Decision">
      {decisions.map((decision) => (
        <Stack key={decision.decidedAt} gap={4} align="flex-start">
          <CountryStatus status={decision.status} />
          <Text size="sm" c="dimmed">
            {[
              decision.decidedBy,
              formatDateTime(decision.decidedAt),
              decision.reason && REJECTION_REASON_LABELS[decision.reason],
            ]
              .filter(Boolean)
              .join(' · ')}
          </Text>
          {decision.message && (
            <Text size="sm" style={{ whiteSpace: 'pre-line' }}>
              “{decision.message}”
            </Text>
          )}
        </Stack>
      ))}
      {status === 'ACCEPTED' && decisions.length === 0 && (
        <Text size="sm" c="dimmed">
          This registration was accepted without a review.
        </Text>
      )}
      {WAITING_REASONS[status] && <Notice tone="info">{WAITING_REASONS[status]}</Notice>}
      <DecisionForm key={id} {...application} />
      {status !== 'PENDING_APPROVAL' && <NextInQueue />}
    </Panel>
  );
}

function Duplicates({ duplicates }: Application): ReactNode {
  return (
    <Panel
      title="Likely duplicates"
      lead={
        duplicates.length === 0 &&
        'No other registration in your countries has the same company name, e-mail domain, phone or website.'
      }
    >
      {duplicates.map((other) => (
        <Stack key={other.id} gap={2} align="flex-start" fz="sm">
          <b>
            <TextLink to={`/console/registrations/${other.id}`}>{other.companyName}</TextLink>
          </b>
          <Text size="sm" c="dimmed">
            {other.countryName} · same {other.shares.join(', ')}
          </Text>
          <CountryStatus status={other.status} />
        </Stack>
      ))}
    </Panel>
  );
}

function SupplierAccess({ supplierId, companyName, deactivatedAt }: Application): ReactNode {
  const label = deactivatedAt ? 'Activate' : 'Deactivate';
  return (
    useIsAdmin() && (
      <ConfirmButton
        // If a colleague does the same first, the open question closes. It must not turn into its opposite.
        key={label}
        label={`${label} supplier`}
        isHarmless={Boolean(deactivatedAt)}
        title={`${label} ${companyName}?`}
        consequence={
          deactivatedAt
            ? 'If a country has accepted the supplier, it can sign in and use the sandbox again.'
            : 'The supplier is signed out, and loses access to the portal and the sandbox in every country. Its data is kept.'
        }
        action={() =>
          api(registrationReviewRoutes.setSupplierActive, {
            params: { id: supplierId },
            body: { active: Boolean(deactivatedAt) },
          })
        }
      />
    )
  );
}

export function ApplicationPage(): ReactNode {
  const { id } = useParams({ strict: false });
  const query = useApi(registrationReviewRoutes.one, { params: { id } });
  const { data } = query;
  return (
    <Page
      above={<QueueLink to="/console/registrations">Back to registrations</QueueLink>}
      title={data?.companyName ?? 'Registration'}
      lead={
        data && (
          <Group gap="xs">
            <CountryStatus status={data.status} />
            <WaitingBadge {...data} /> {data.countryName}, applied on {formatDateTime(data.appliedAt)}
          </Group>
        )
      }
      actions={
        data && (
          <>
            <ButtonLink variant="default" to={`/console/suppliers/${data.supplierId}`}>
              Open the supplier
            </ButtonLink>
            <SupplierAccess {...data} />
          </>
        )
      }
    >
      {data && <Assignee kind="registration" item={data} />}
      <Loaded query={query}>
        {(application) => (
          <Grid gap="lg">
            {application.deactivatedAt && (
              <Grid.Col>
                <Notice tone="warn">This supplier was deactivated on {formatDate(application.deactivatedAt)}.</Notice>
              </Grid.Col>
            )}
            <Grid.Col span={{ base: 12, lg: 7 }}>
              <Stack gap="lg">
                <Panel title="Application">
                  <CompanyFacts applicant={application.applicant} />
                  <Facts
                    facts={{
                      Software: listProducts(application.software),
                      'Further remarks': application.furtherRemarks,
                      Terms: `Version ${application.termsVersion}, accepted by the contact person on ${formatDateTime(application.termsAcceptedAt)}`,
                    }}
                  />
                </Panel>
                <Panel title="Conversation">
                  <ReviewedRegistrationConversation key={id} {...application} />
                </Panel>
                <CompanyChanges {...application} />
              </Stack>
            </Grid.Col>
            <Grid.Col span={{ base: 12, lg: 5 }}>
              <Stack gap="lg">
                <Decisions {...application} />
                <Duplicates {...application} />
                <SupplierData {...application} />
              </Stack>
            </Grid.Col>
            <Grid.Col>
              <SupplierTeam supplierId={application.supplierId} />
            </Grid.Col>
          </Grid>
        )}
      </Loaded>
    </Page>
  );
}
