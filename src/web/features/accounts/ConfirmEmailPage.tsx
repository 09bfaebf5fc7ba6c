import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { accountRoutes } from '../../../contract/accounts.ts';
import { useAction } from '../../api/queries.ts';
import { supplierSession } from '../../api/session.ts';
import { ButtonLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';

function rememberAddress({ email }: { email: string }): void {
  const session = supplierSession.get();
  if (session) supplierSession.set({ ...session, email });
}

/** The user must click a button, because mail filters open links automatically. */
export function ConfirmEmailPage(): ReactNode {
  const [{ t: token = '' }] = useSearchParams();
  const { mutate, data, error, isPending, isIdle } = useAction(accountRoutes.confirmEmailChange, rememberAddress);
  return (
    <Page
      width="narrow"
      title="Confirm your new address"
      lead="After you confirm, you sign in with the address that received this link."
    >
      {data && (
        <Notice tone="good" title="Your address has been changed">
          You now sign in as {data.email}.
        </Notice>
      )}
      {error && (
        <Notice tone="bad" title="The address was not changed">
          {error.body.statusCode === 400
            ? 'This link has expired or has already been used. Ask for a new one in your profile.'
            : error.message}
        </Notice>
      )}
      <Group>
        {isIdle || isPending ? (
          <Button loading={isPending} onClick={() => mutate({ body: { token } })}>
            Use this address
          </Button>
        ) : (
          <ButtonLink to="/portal/profile">Go to my profile</ButtonLink>
        )}
      </Group>
    </Page>
  );
}
