import { type ReactNode, useEffect, useState } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { PROTOCOL_DATE, PROTOCOL_VERSION } from '../../../contract/protocol.ts';
import { useApi } from '../../api/queries.ts';
import { useProfile } from '../../api/use-profile.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { ProtocolForm } from './ProtocolForm.tsx';
import { rememberedProduct, rememberProduct } from './protocol-drafts.ts';
import { RefusalNotice } from './RefusalNotice.tsx';
import type { StatusItem } from './statuses.tsx';

const toBaselines = <TextLink to="/portal/baseline-testing">Back to Baseline Testing</TextLink>;

function Draft({ item, onSubmitted }: { item: StatusItem; onSubmitted(item: StatusItem): void }): ReactNode {
  const profile = useProfile();
  const query = useApi(baselineRoutes.draft, { q: { id: item.id } }, { gcTime: 0 });
  // Live events reload the draft when the log changes. Its contact details come from the profile.
  const { refetch } = query;
  useEffect(() => {
    if (profile.data) void refetch({ cancelRefetch: false });
  }, [profile.data, refetch]);
  return (
    <Loaded query={profile}>
      {({ id: userId }) => (
        <Loaded query={query}>
          {(draft) => (
            <ProtocolForm
              // A new set can have other test cases and questions, which moves the fields. The saved draft fills the new form.
              key={[
                ...draft.protocol.results.map(({ testCase }) => testCase),
                ...draft.questions.map(({ id }) => id),
              ].join()}
              item={item}
              userId={userId}
              draft={draft}
              reloadDraft={async () => (await refetch()).data ?? draft}
              onSubmitted={onSubmitted}
            />
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

function Protocol({ item: loaded }: { item: StatusItem }): ReactNode {
  const [submitted, setSubmitted] = useState<StatusItem>();
  // The answer to a submission counts until the query has caught up with it.
  const item = submitted && submitted.protocolUploadCount > loaded.protocolUploadCount ? submitted : loaded;
  const isInReview = item.certificationStatus === 'CERTIFICATION_REQUESTED' && item.submissions[0]?.kind === 'ONLINE';
  useEffect(() => rememberProduct(item.productName, item.productVersion), [item.productName, item.productVersion]);
  if (item.certificateId)
    return (
      <Notice tone="good" title="This version is certified">
        Its protocol can no longer be edited.
      </Notice>
    );
  if (isInReview)
    return (
      <Notice tone="good" title="Your protocol has been submitted" announce={Boolean(submitted)}>
        It cannot be edited now. The national organisation has been notified. We will mail its decision to the person
        who submitted, and to your company’s owners.
      </Notice>
    );
  return (
    <>
      <RefusalNotice item={item} />
      <IfAllowed
        route={baselineRoutes.submitProtocol}
        otherwise={
          <Notice tone="info">When a colleague has submitted this protocol, you can download it in step 5.</Notice>
        }
      >
        <Draft item={item} onSubmitted={setSubmitted} />
      </IfAllowed>
    </>
  );
}

export function ProtocolPage(): ReactNode {
  const [{ id = '' }] = useSearchParams();
  const query = useApi(baselineRoutes.one, { q: { id } });
  const product = query.isPending ? rememberedProduct() : query.data;
  return (
    <Page
      above={toBaselines}
      title="Baseline test protocol"
      lead={`${product ? `${product.productName} ${product.productVersion}. ` : ''}Document version ${PROTOCOL_VERSION} of ${PROTOCOL_DATE}.`}
    >
      {query.error?.body.statusCode === 404 ? (
        <Notice tone="bad" title="Invalid test id">
          Open the protocol from step 5 of Baseline Testing.
        </Notice>
      ) : (
        <Loaded query={query}>{(item) => <Protocol key={item.id} item={item} />}</Loaded>
      )}
    </Page>
  );
}
