import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { ButtonLink } from '../ui/links.tsx';
import { Page } from '../ui/Page.tsx';
import { GuestFrame } from './GuestShell.tsx';

export function NotFoundPage(): ReactNode {
  return (
    <GuestFrame>
      <Page
        width="narrow"
        above="Error 404"
        title="Page not found"
        lead="There is no page at this address. If you followed a link from a mail, check that you copied the whole link."
      >
        <Group>
          <ButtonLink to="/">Go to the start page</ButtonLink>
        </Group>
      </Page>
    </GuestFrame>
  );
}
