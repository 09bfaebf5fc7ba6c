import { Button, Checkbox, Group, Stack, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { certificateRoutes } from '../../../contract/certificates.ts';
import { ACTIVITY_AREA_LABELS } from '../../../contract/vocabulary.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { useAction } from '../../api/queries.ts';
import { CodeValue } from '../../ui/code.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { ErrorNotice, Notice } from '../../ui/tones.tsx';
import { ReuseButton } from './ReuseButton.tsx';
import { SubmissionEntry } from './SubmissionEntry.tsx';
import { CertificationBadge, progressOf, type StatusItem } from './statuses.tsx';
import { UploadButton } from './UploadButton.tsx';

function Certified({
  item: { endpoints, listed },
  certificateId,
}: {
  item: StatusItem;
  certificateId: string;
}): ReactNode {
  const { mutate, error, isPending, variables } = useAction(certificateRoutes.setListed);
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
      <ErrorNotice error={error} />
      <Checkbox
        label="List this product on the public page of certified software"
        checked={isPending ? variables.body.listed : Boolean(listed)}
        onChange={({ target }) => mutate({ params: { id: certificateId }, body: { listed: target.checked } })}
      />
    </>
  );
}

/** Shows the review status of one product version, and what to do next. */
export function CertificationCard({ item }: { item: StatusItem }): ReactNode {
  const [showsInfo, { toggle }] = useDisclosure();
  const { certificationStatus: status, certificateId, submissions, baselineTestPackage: pack } = item;
  const isInReview = status === 'CERTIFICATION_REQUESTED';
  const mayFillIn = !certificateId && !(isInReview && submissions[0]?.kind === 'ONLINE');
  const info = {
    'Test pack': pack.testCaseName,
    'End customers': pack.endCustomers.map((area) => ACTIVITY_AREA_LABELS[area]).join(', '),
    'Sandbox user': item.nmvs_UserName,
    Started: formatDateTime(item.createdAt),
    Steps: progressOf(item.grading).text,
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
        <CertificationBadge status={status} />
        <Button variant="subtle" size="compact-sm" ml="auto" aria-expanded={showsInfo} onClick={toggle}>
          {showsInfo ? 'Hide info' : 'Show info'}
        </Button>
      </Group>
      {showsInfo && <Facts facts={info} />}
      {isInReview && (
        <Notice tone="info">
          The national organisation has been notified. We will mail you its approval or feedback.
        </Notice>
      )}
      {status === 'CERTIFICATION_DENIED' && (
        <Notice tone="warn" title="Fix this and submit again">
          {submissions[0]?.decisions.at(-1)?.message}
        </Notice>
      )}
      {certificateId && <Certified item={item} certificateId={certificateId} />}
      <Group gap="sm">
        {certificateId ? (
          <ButtonLink to={`/certificates/${certificateId}`}>Open the certificate</ButtonLink>
        ) : (
          <UploadButton item={item} />
        )}
        {mayFillIn && (
          <TextLink to="/portal/baseline-protocol" search={{ id: item.id }}>
            or fill out online protocol instead
          </TextLink>
        )}
        <ReuseButton item={item} />
      </Group>
      {submissions.map((submission) => (
        <SubmissionEntry key={submission.id} submission={submission} />
      ))}
    </Stack>
  );
}
