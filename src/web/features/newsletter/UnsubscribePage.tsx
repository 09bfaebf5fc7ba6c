import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { articleRoutes } from '../../../contract/articles.ts';
import { useAction } from '../../api/queries.ts';
import { TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';

/** The user must click a button, because mail filters open links automatically. */
export function UnsubscribePage(): ReactNode {
  const [{ t = '' }] = useSearchParams();
  const { mutate, isPending, isSuccess, error } = useAction(articleRoutes.unsubscribe);
  const profile = <TextLink to="/portal/profile">your profile</TextLink>;
  return (
    <Page
      width="narrow"
      title="Unsubscribe from the newsletter"
      lead="You will still get mail about your registrations and baselines."
    >
      {error && (
        <Notice tone="bad" title="We could not unsubscribe you">
          {error.body.statusCode === 400 ? 'The link may be incomplete.' : 'Please try again.'} You can also unsubscribe
          in {profile}.
        </Notice>
      )}
      {isSuccess ? (
        <Notice tone="good" title="You are unsubscribed" announce>
          You can subscribe again in {profile}.
        </Notice>
      ) : (
        <Group>
          <Button loading={isPending} onClick={() => mutate({ query: { t } })}>
            Unsubscribe
          </Button>
        </Group>
      )}
    </Page>
  );
}
