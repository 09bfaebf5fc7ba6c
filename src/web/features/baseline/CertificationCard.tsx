import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { ACTIVITY_AREA_LABELS } from '../../../contract/vocabulary.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import { describePassedChecks } from '../../../domain/checks/describe-checks.ts';
import { describeUnmet } from '../../../domain/checks/requirements.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { useMay } from '../../api/use-profile.ts';
import { CodeValue } from '../../ui/code.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/tones.tsx';
import { ListingConsent } from './ListingConsent.tsx';
import { RefusalNotice } from './RefusalNotice.tsx';
import { ReuseButton } from './ReuseButton.tsx';
import { SubmissionEntry } from './SubmissionEntry.tsx';
import { WarningsOfSubmission } from './SubmissionWarnings.tsx';
import { CertificationBadge, packsCanChange, type StatusItem } from './statuses.tsx';
import { UnmetList } from './UnmetList.tsx';
import { UploadButton } from './UploadButton.tsx';

function Certified({
  item: { endpoints, listed },
  certificateId,
}: {
  item: StatusItem;
  certificateId: string;
}): ReactNode {
  const endpoint = (url: string | null | undefined): ReactNode =>
    url ? <CodeValue>{url}</CodeValue> : 'Not published yet. Please ask support.';
  return (
    <>
      {endpoints ? (
        <>
          <Notice tone="good" title="Finished, result available">
            This version is certified. You can connect it to the endpoints below.
          </Notice>
          <Facts
            facts={{
              'Integrated quality environment': endpoint(endpoints.iqe),
              Production: endpoint(endpoints.production),
            }}
          />
        </>
      ) : (
        <Notice tone="warn" title="This certificate was issued by a demo">
          It does not count as a real certificate. Ask the national organisation to revoke it, and then submit this
          version again.
        </Notice>
      )}
      <ListingConsent
        id={certificateId}
        listed={Boolean(listed)}
        label="List this product on the public page of certified software"
      />
    </>
  );
}

/** A listed certificate stays on the public page when it is revoked, so its supplier can still withdraw it. */
function RevokedCertificate({ id, listed }: StatusItem['revokedCertificates'][number]): ReactNode {
  return (
    <>
      <Text size="sm">
        <TextLink to={`/certificates/${id}`}>Open the revoked certificate</TextLink>
      </Text>
      <ListingConsent id={id} listed={listed} label="Show it as revoked on the public page of certified software" />
    </>
  );
}

/** The questions are left out, because both forms of the protocol ask them. */
function StillMissing({ item }: { item: StatusItem }): ReactNode {
  const unmet = { ...item.unmet, questions: [] };
  if (describeUnmet(unmet).length === 0) return null;
  return (
    <Notice tone="info" title="Before you submit">
      <UnmetList unmet={unmet} />
      You can submit anyway, but the reviewer would have to make an exception.
    </Notice>
  );
}

/** Shows the review status of one product version, and what to do next. */
export function CertificationCard({ item }: { item: StatusItem }): ReactNode {
  const [showsInfo, { toggle }] = useDisclosure();
  const { certificationStatus: status, certificateId, submissions, baselineTestPackage: pack } = item;
  const isInReview = status === 'CERTIFICATION_REQUESTED';
  const maySubmit = useMay(baselineRoutes.upload);
  const mayFillIn = maySubmit && !certificateId && !(isInReview && submissions[0]?.kind === 'ONLINE');
  const info = {
    'Test pack': pack.testCaseName,
    'End customers': pack.endCustomers.map((area) => ACTIVITY_AREA_LABELS[area]).join(', '),
    'Sandbox user': item.nmvs_UserName,
    Started: formatDateTime(item.createdAt),
    Steps: progressOf(item.grading).text,
    Checks: describePassedChecks(item.grading.checks),
    'Protocols submitted': String(item.protocolUploadCount),
    'Result received': item.resultReceivedAt && formatDateTime(item.resultReceivedAt),
    'Package id': <CodeValue>{pack.id}</CodeValue>,
  };
  return (
    <Stack gap="sm" p="md" style={{ border: '1px solid var(--line)', borderRadius: 8 }}>
      <Group gap="sm">
        <Title order={3}>
          {item.productName} {item.productVersion}
        </Title>
        <CertificationBadge status={status} revoked={item.revoked} />
        <Button variant="subtle" size="compact-sm" ml="auto" aria-expanded={showsInfo} onClick={toggle}>
          {showsInfo ? 'Hide info' : 'Show info'}
        </Button>
      </Group>
      {showsInfo && <Facts facts={info} />}
      {isInReview && (
        <Notice tone="info">
          The national organisation has been notified. We will mail its approval or feedback to the person who
          submitted, and to your company’s owners.
        </Notice>
      )}
      {isInReview && submissions[0] && <WarningsOfSubmission id={submissions[0].id} />}
      <RefusalNotice item={item} />
      {maySubmit && packsCanChange(item) && <StillMissing item={item} />}
      {certificateId && <Certified item={item} certificateId={certificateId} />}
      <Group gap="sm">
        {certificateId ? (
          <ButtonLink to={`/certificates/${certificateId}`}>Open the certificate</ButtonLink>
        ) : (
          maySubmit && <UploadButton item={item} />
        )}
        {mayFillIn && (
          <TextLink to="/portal/baseline-protocol" search={{ id: item.id }}>
            or fill out online protocol instead
          </TextLink>
        )}
        {maySubmit && <ReuseButton item={item} />}
        <ButtonLink variant="default" to="/portal/conversation" search={{ baseline: item.id }}>
          Open the conversation
        </ButtonLink>
      </Group>
      {submissions.map((submission) => (
        <SubmissionEntry key={submission.id} submission={submission}>
          {item.revokedCertificates
            .filter(({ evidenceSha256 }) => evidenceSha256 === submission.evidenceSha256)
            .map((certificate) => (
              <RevokedCertificate key={certificate.id} {...certificate} />
            ))}
        </SubmissionEntry>
      ))}
    </Stack>
  );
}
