import type { ReactNode } from 'react';
import { supportRoutes } from '../../../contract/support.ts';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import { api, fetchFile } from '../../api/client.ts';
import { POLLED, useApi } from '../../api/queries.ts';
import { LinkProblem } from '../../ui/LinkProblem.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { OwnRequest } from './OwnRequest.tsx';

/** A guest's request. */
export function LinkedRequestPage(): ReactNode {
  const [{ t = '' }] = useSearchParams();
  const query = useApi(supportRoutes.linkedRequest, { query: { t } }, { ...POLLED, enabled: Boolean(t) });
  const isBroken = !t || (!query.data && [400, 404].includes(query.error?.body.statusCode ?? 0));
  return (
    <Page
      width="text"
      title={`Your request ${query.data?.reference ?? ''}`}
      lead="Keep this page’s address private. Anyone who has it can read your request and reply to it."
    >
      {isBroken ? (
        <LinkProblem>
          Check that you have copied the whole address from the mail. A request is deleted after{' '}
          {KEPT_DAYS.guestRequests} days.
        </LinkProblem>
      ) : (
        <Loaded query={query}>
          {(request) => (
            <OwnRequest
              request={request}
              reply={(body) => api(supportRoutes.linkedReply, { query: { t }, body })}
              loadFile={(id, warning) =>
                fetchFile(supportRoutes.linkedFile, { params: { id }, query: { t, ...warning } })
              }
            />
          )}
        </Loaded>
      )}
    </Page>
  );
}
