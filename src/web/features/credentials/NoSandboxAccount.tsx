import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { MESSAGES } from '../../../contract/messages.ts';
import { ButtonLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/tones.tsx';

export function NoSandboxAccount(): ReactNode {
  return (
    <Notice tone="info">
      <Stack align="flex-start" gap="xs">
        {MESSAGES.noSandboxAccount}
        <ButtonLink to="/portal/profile" hash="sandbox">
          Request now
        </ButtonLink>
      </Stack>
    </Notice>
  );
}
