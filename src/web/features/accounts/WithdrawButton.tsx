import { Box } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { privacyRoutes } from '../../../contract/privacy.ts';
import { api } from '../../api/client.ts';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import type { Credentials } from '../second-factor/use-sign-in-step.ts';

/** Loaded on demand. An address that has a registration cannot be invited, so its owner needs a way to give it up. */
export default function WithdrawButton({
  credentials,
  onDone,
}: {
  credentials: Credentials;
  onDone(): void;
}): ReactNode {
  const navigate = useNavigate();
  async function withdraw(): Promise<void> {
    await api(privacyRoutes.withdrawRegistration, { body: credentials });
    await navigate({ to: '/login', search: { account: 'withdrawn' }, replace: true });
    onDone();
  }
  return (
    <Box mt="xs">
      <ConfirmButton
        label="Withdraw this registration"
        size="xs"
        title="Withdraw your registration?"
        consequence={`The account ${credentials.email} and its applications to all countries are deleted. A colleague can then invite this address, or you can register again.`}
        action={withdraw}
      />
    </Box>
  );
}
