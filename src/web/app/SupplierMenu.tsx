import { Menu } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconUser } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useActiveCountry } from '../api/use-profile.ts';
import { clearDrafts, hasDrafts } from '../features/baseline/protocol-drafts.ts';
import { LeaveDialog } from '../ui/LeaveDialog.tsx';
import { AccountMenu } from './AccountMenu.tsx';

/** Signing out deletes the drafts in this browser, so the menu warns first. Drafts are kept when a session expires. */
export function SupplierMenu({ email, signOut }: { email: string; signOut(): void }): ReactNode {
  const [isWarning, { open, close }] = useDisclosure();
  function leave(): void {
    clearDrafts(email);
    signOut();
  }
  return (
    <>
      <AccountMenu
        email={email}
        caption={useActiveCountry()?.countryName}
        onSignOut={() => (hasDrafts(email) ? open() : leave())}
      >
        <Menu.Item component={Link} to="/portal/profile" leftSection={<IconUser size={16} />}>
          My Profile
        </Menu.Item>
      </AccountMenu>
      <LeaveDialog
        opened={isWarning}
        title="Sign out and lose your draft?"
        leave={{ label: 'Sign out anyway', choose: leave }}
        stay={{ label: 'Stay signed in', choose: close }}
      >
        A baseline protocol that you have not submitted is saved in this browser. Signing out deletes it.
      </LeaveDialog>
    </>
  );
}
