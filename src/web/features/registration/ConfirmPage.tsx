import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { confirmationRoutes } from '../../../contract/confirmation.ts';
import type { ApiError } from '../../../contract/errors.ts';
import { useApi } from '../../api/queries.ts';
import { Loading } from '../../ui/Loaded.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';

function Outcome({ error }: { error: ApiError | null }): ReactNode {
  if (!error) {
    return (
      <Notice tone="good" title="Your address is confirmed">
        Each country that you chose now reviews your registration. We will mail you every decision.
      </Notice>
    );
  }
  if (error.body.reason === 'already_confirmed') {
    return (
      <Notice tone="info" title="Email address is already confirmed">
        If we have not mailed you a decision yet, your registration is still in review.
      </Notice>
    );
  }
  const cause = error.body.statusCode === 400 ? 'This link is incomplete, or older than 7 days.' : error.message;
  return (
    <Notice tone="bad" title="We could not confirm your address">
      {cause} Sign in with your address and password to request a new link.
    </Notice>
  );
}

export function ConfirmPage(): ReactNode {
  const [{ e: email = '', t: token = '' }] = useSearchParams();
  const { isPending, error } = useApi(
    confirmationRoutes.confirm,
    { q: { email, token } },
    { staleTime: Number.POSITIVE_INFINITY, refetchOnWindowFocus: false },
  );
  return (
    <Page width="narrow" title="Confirm your registration">
      {isPending ? <Loading /> : <Outcome error={error} />}
      <Group>
        <ButtonLink to="/login" variant="default">
          Go to sign-in
        </ButtonLink>
      </Group>
    </Page>
  );
}
