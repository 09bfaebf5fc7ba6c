import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { supportRoutes } from '../../../contract/support.ts';
import { api, fetchFile } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { OwnRequest } from './OwnRequest.tsx';

export function OwnRequestPage(): ReactNode {
  const { id } = useParams({ strict: false });
  const query = useApi(supportRoutes.ownRequest, { params: { id } });
  return (
    <Page
      width="text"
      above={<TextLink to="/portal/requests">Back to my requests</TextLink>}
      title={`Request ${query.data?.reference ?? ''}`}
      lead="Answers appear here, and are mailed to the person who wrote last."
    >
      <Loaded query={query}>
        {(request) => (
          <OwnRequest
            key={id}
            request={request}
            reply={(body) => api(supportRoutes.reply, { params: { id }, body })}
            loadFile={(fileId, warning) => fetchFile(supportRoutes.ownFile, { params: { id, fileId }, query: warning })}
          />
        )}
      </Loaded>
    </Page>
  );
}
