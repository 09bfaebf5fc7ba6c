import { type ReactNode, useEffect, useState } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { PROTOCOL_DATE, PROTOCOL_VERSION } from '../../../contract/protocol.ts';
import { useApi } from '../../api/queries.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { ProtocolForm } from './ProtocolForm.tsx';
import { rememberedProduct, rememberProduct } from './protocol-drafts.ts';
import type { StatusItem } from './statuses.tsx';

const toBaselines = <TextLink to="/portal/baseline-testing">Back to Baseline Testing</TextLink>;

function Protocol({ item }: { item: StatusItem }): ReactNode {
  const [justSubmitted, setJustSubmitted] = useState(false);
  const isInReview =
    justSubmitted || (item.certificationStatus === 'CERTIFICATION_REQUESTED' && item.submissions[0]?.kind === 'ONLINE');
  const draft = useApi(
    baselineRoutes.draft,
    { q: { id: item.id } },
    { gcTime: 0, staleTime: Number.POSITIVE_INFINITY },
  );
  useEffect(() => rememberProduct(item.productName, item.productVersion), [item.productName, item.productVersion]);
  if (item.certificateId)
    return (
      <Notice tone="good" title="This version is certified">
        Its protocol can no longer be edited.
      </Notice>
    );
  if (isInReview)
    return (
      <Notice tone="good" title="Your protocol has been submitted">
        It cannot be edited now. The national organisation has been notified, and we will mail you its decision.
      </Notice>
    );
  return (
    <Loaded query={draft}>
      {(data) => <ProtocolForm item={item} draft={data} onSubmitted={() => setJustSubmitted(true)} />}
    </Loaded>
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
