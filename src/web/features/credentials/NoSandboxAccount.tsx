import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { credentialRoutes } from '../../../contract/credentials.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/tones.tsx';

export function NoSandboxAccount(): ReactNode {
  return (
    <Notice tone="info">
      <Stack align="flex-start" gap="xs">
        {MESSAGES.noSandboxAccount}
        <IfAllowed route={credentialRoutes.requestUsername}>
          <ButtonLink to="/portal/profile" hash="sandbox">
            Request now
          </ButtonLink>
        </IfAllowed>
      </Stack>
    </Notice>
  );
}
