import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { callLogRoutes } from '../../../contract/call-log.ts';
import { credentialRoutes } from '../../../contract/credentials.ts';
import { testPackRoutes } from '../../../contract/test-packs.ts';
import { useApi } from '../../api/queries.ts';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Step, Steps } from '../../ui/Steps.tsx';

/** A call that the portal sent shows nothing about the supplier's own connection. */
function useHasSucceeded(operation: string): boolean {
  const q = { operation, outcome: 'SUCCESS', bodies: false, limit: 1 } as const;
  const all = useApi(callLogRoutes.ofAccount, { q }).data;
  const enabled = all?.docs[0]?.sentByPortal === true;
  const ofPortal = useApi(callLogRoutes.ofAccount, { q: { ...q, sentByPortal: true } }, { enabled }).data;
  return (all?.totalDocs ?? 0) > (enabled ? (ofPortal?.totalDocs ?? Infinity) : 0);
}

/** Each step is marked as done based on the supplier's real data. */
export function FirstSteps(): ReactNode {
  const user = useApi(credentialRoutes.sandboxUser, {}).data?.user;
  const baselines = useApi(baselineRoutes.list, {}).data;
  const sets = useApi(testPackRoutes.list, {}).data;
  return (
    <Panel title="First steps" lead="Each step is marked as done automatically.">
      <Steps>
        <Step title="Get a sandbox username" done={Boolean(user)}>
          <TextLink to="/portal/profile" hash="sandbox">
            Request it in your profile
          </TextLink>
          . You will get two mails.
        </Step>
        <Step title="Download your client certificate" done={Boolean(user?.certificateExpiresAt)}>
          <TextLink to="/pki">Download it</TextLink> with the TAN from the second mail.
        </Step>
        <Step title="Ping the sandbox" done={useHasSucceeded('ping')}>
          <TextLink to="/portal/testing" search={{ view: 'connect' }}>
            Copy the ping command
          </TextLink>{' '}
          to check your connection.
        </Step>
        <Step title="Create test packs" done={Boolean(sets?.length)}>
          <TextLink to="/portal/testing">Create a set</TextLink> with a pack for every scenario, and{' '}
          <TextLink to="/portal/testing" search={{ view: 'try' }}>
            try a call from the page
          </TextLink>
          .
        </Step>
        <Step title="Verify a pack" done={useHasSucceeded('G110')}>
          Send G110 from your software, and watch it arrive in the log.
        </Step>
        <Step title="Pass the baseline test" done={baselines?.some(({ grading }) => grading.verdict === 'PASSED')}>
          <TextLink to="/portal/baseline-testing">Run the test steps</TextLink>. They are graded from the log.
        </Step>
        <Step title="Get certified" done={baselines?.some(({ certificateId }) => certificateId)}>
          Submit the protocol, and receive the country’s endpoints.
        </Step>
      </Steps>
    </Panel>
  );
}
