import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { accountRoutes } from '../../../contract/accounts.ts';
import { useAction } from '../../api/queries.ts';
import { supplierSession, useSession } from '../../api/session.ts';
import { useProfile } from '../../api/use-profile.ts';
import { ButtonLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';

function ProfileLink(): ReactNode {
  return (
    <Group>
      <ButtonLink to="/portal/profile">Go to my profile</ButtonLink>
    </Group>
  );
}

/** The link may be opened in a browser in which someone else is signed in. */
function SignedInNextStep({ changedTo }: { changedTo: string }): ReactNode {
  const { data, isPending } = useProfile();
  if (isPending) return null;
  if (!data || data.email === changedTo) return <ProfileLink />;
  return (
    <Notice tone="info" title={`This browser is signed in as ${data.email}`}>
      That is another account, and it was not changed. To use {changedTo} here, go to the portal and sign out first.
    </Notice>
  );
}

/** The user must click a button, because mail filters open links automatically. */
export function ConfirmEmailPage(): ReactNode {
  const [{ t: token = '' }] = useSearchParams();
  const isSignedIn = useSession(supplierSession) !== null;
  const { mutate, data, error, isPending } = useAction(accountRoutes.confirmEmailChange);
  const isRefused = error?.body.statusCode === 400 || error?.body.statusCode === 409;
  function nextStep(): ReactNode {
    if (data && isSignedIn) return <SignedInNextStep changedTo={data.email} />;
    if (data || isRefused) return <ProfileLink />;
    return (
      <Group>
        <Button loading={isPending} onClick={() => mutate({ body: { token } })}>
          Use this address
        </Button>
      </Group>
    );
  }
  return (
    <Page
      width="narrow"
      title="Confirm your new address"
      lead={!data && 'After you confirm, you sign in with the address that received this link.'}
    >
      {data && (
        <Notice tone="good" title="Your address has been changed" announce>
          You now sign in as {data.email}.
        </Notice>
      )}
      {error && (
        <Notice tone="bad" title="The address was not changed">
          {error.body.statusCode === 400
            ? 'This link has expired or has already been used. Ask for a new one in your profile.'
            : (error.body.fields?.email ?? error.message)}
        </Notice>
      )}
      {nextStep()}
    </Page>
  );
}
