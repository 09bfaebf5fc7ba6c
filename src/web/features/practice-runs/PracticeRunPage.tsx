import { Group, Text } from '@mantine/core';
import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { practiceRunRoutes } from '../../../contract/practice-runs.ts';
import { ACTIVITY_AREA_LABELS } from '../../../contract/vocabulary.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { useDownloadUrl } from '../../api/download-links.ts';
import { useApi } from '../../api/queries.ts';
import { CodeValue } from '../../ui/code.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { Notice } from '../../ui/tones.tsx';
import { TestRun } from '../baseline/TestRun.tsx';
import { useBaselineCountry } from '../baseline/use-baseline-country.ts';
import { CallDrawer } from '../call-log/CallDrawer.tsx';
import { DownloadButtons } from '../test-packs/DownloadButtons.tsx';
import { PackDrawer } from '../test-packs/PackDrawer.tsx';
import { PromoteButton } from './PromoteButton.tsx';
import { type PracticeRun, starterOf } from './practice-run.ts';
import { RunVerdict } from './RunVerdict.tsx';

function Run({ run }: { run: PracticeRun }): ReactNode {
  const { id, promotedAt, replaced, productName } = run;
  const downloadUrl = useDownloadUrl(baselineRoutes.download);
  // Only the baseline's page knows whether the run may still change.
  if (promotedAt)
    return (
      <Notice tone="info" title={`This run passed, and became a baseline on ${formatDateTime(promotedAt)}`}>
        {replaced
          ? 'A newer run has replaced it, so its results no longer count.'
          : 'Its packs and results are now under Baseline Testing.'}{' '}
        Open the baseline from{' '}
        <TextLink to="/portal/product" search={{ name: productName }}>
          the page of {productName}
        </TextLink>
        .
      </Notice>
    );
  return (
    <>
      <Panel title="Test packs">
        <Facts
          facts={{
            Name: run.testCaseName,
            Description: run.testCaseDescription,
            'End customers': run.endCustomers.map((area) => ACTIVITY_AREA_LABELS[area]).join(', '),
            'Package id': <CodeValue>{id}</CodeValue>,
          }}
        />
        <DownloadButtons
          pdfLabel="PDF test book"
          urlOf={(format) => downloadUrl({ params: { id }, query: { format } })}
        />
      </Panel>
      <Panel
        title="Results"
        lead="The results update as your calls arrive. When every step has passed, this run can become a baseline."
      >
        <TestRun packageId={id} />
      </Panel>
    </>
  );
}

export function PracticeRunPage(): ReactNode {
  const { id } = useParams({ strict: false });
  const query = useApi(practiceRunRoutes.one, { params: { id } });
  const country = useBaselineCountry();
  const isUnknown = query.error?.body.statusCode === 404;
  const run = isUnknown ? undefined : query.data;
  return (
    <Page
      above={<TextLink to="/portal/practice-runs">All practice runs</TextLink>}
      title={run ? `Practice run of ${run.productName} ${run.productVersion}` : 'Practice run'}
      lead={
        run && (
          <Group gap="xs">
            <RunVerdict run={run} />
            <Text>
              Started {formatDateTime(run.createdAt)} by {starterOf(run)}
            </Text>
          </Group>
        )
      }
      actions={
        run?.verdict === 'PASSED' &&
        !run.promotedAt &&
        country && (
          <IfAllowed route={practiceRunRoutes.promote}>
            <PromoteButton run={run} countryName={country.name} />
          </IfAllowed>
        )
      }
    >
      {isUnknown ? (
        <Notice tone="bad" title="You have no practice run with this id">
          The portal deletes the oldest runs, and those whose baseline you discard.
        </Notice>
      ) : (
        <Loaded query={query}>{(loaded) => <Run key={loaded.id} run={loaded} />}</Loaded>
      )}
      <CallDrawer />
      <PackDrawer />
    </Page>
  );
}
