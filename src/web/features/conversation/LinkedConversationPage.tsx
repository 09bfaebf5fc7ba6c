import type { ReactNode } from 'react';
import { commentRoutes } from '../../../contract/comments.ts';
import { api } from '../../api/client.ts';
import { POLLED, useApi } from '../../api/queries.ts';
import { LinkProblem } from '../../ui/LinkProblem.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { Conversation } from './Conversation.tsx';

/** For an applicant, who cannot sign in yet. */
export function LinkedConversationPage(): ReactNode {
  const [{ t = '' }] = useSearchParams();
  const query = useApi(commentRoutes.ofLinkedRegistration, { query: { t } }, { ...POLLED, enabled: Boolean(t) });
  const status = t ? query.error?.body.statusCode : 400;
  return (
    <Page
      width="text"
      title="Conversation with the reviewer"
      lead="Keep this page’s address private. Anyone who has it can write in your name."
    >
      {status === 409 && (
        <Notice tone="good" title="A country has accepted your company">
          This link has ended. <TextLink to="/portal/profile">Sign in</TextLink>, and continue the conversation under
          Software countries in your profile.
        </Notice>
      )}
      {status === 400 && (
        <LinkProblem>Check that you have copied the whole address from the reviewer’s newest mail.</LinkProblem>
      )}
      {(query.data || (status !== 400 && status !== 409)) && (
        <Loaded query={query}>
          {({ countryName, comments }) => (
            <Panel title={`Registration for ${countryName}`}>
              <Conversation
                comments={comments}
                send={(body) => api(commentRoutes.onLinkedRegistration, { query: { t }, body })}
              />
            </Panel>
          )}
        </Loaded>
      )}
    </Page>
  );
}
