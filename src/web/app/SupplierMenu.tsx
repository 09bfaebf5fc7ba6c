import { Menu } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconHistory, IconLifebuoy, IconSpeakerphone, IconUser, IconUsers } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { supplierSession } from '../api/session.ts';
import { useActiveCountry, useProfile } from '../api/use-profile.ts';
import { clearDrafts, hasDrafts } from '../features/baseline/protocol-drafts.ts';
import { clearChoices, hasChoices } from '../features/checks/saved-choices.ts';
import { LeaveDialog } from '../ui/LeaveDialog.tsx';
import { AccountMenu } from './AccountMenu.tsx';

/** Signing out deletes the drafts in this browser, so the menu warns first. Drafts are kept when a session expires. */
export function SupplierMenu({ email, signOut }: { email: string; signOut(): void }): ReactNode {
  const [isWarning, { open, close }] = useDisclosure();
  // The session holds the address from the time of signing in.
  const profile = useProfile().data;
  const owners = [profile?.id, profile?.email, supplierSession.get()?.id, email].filter((owner) => owner !== undefined);
  const userId = supplierSession.get()?.id;
  function leave(): void {
    clearChoices(userId);
    clearDrafts(...owners);
    signOut();
  }
  return (
    <>
      <AccountMenu
        email={profile?.email ?? email}
        caption={useActiveCountry()?.countryName}
        onSignOut={() => (hasDrafts(...owners) || hasChoices(userId) ? open() : leave())}
      >
        <Menu.Item component={Link} to="/portal/profile" leftSection={<IconUser size={16} />}>
          My Profile
        </Menu.Item>
        <Menu.Item component={Link} to="/portal/team" leftSection={<IconUsers size={16} />}>
          Team
        </Menu.Item>
        <Menu.Item component={Link} to="/portal/activity" leftSection={<IconHistory size={16} />}>
          Activity
        </Menu.Item>
        <Menu.Item component={Link} to="/portal/requests" leftSection={<IconLifebuoy size={16} />}>
          My requests
        </Menu.Item>
        <Menu.Item component={Link} to="/portal/notices" leftSection={<IconSpeakerphone size={16} />}>
          Service notices
        </Menu.Item>
      </AccountMenu>
      <LeaveDialog
        opened={isWarning}
        title="Sign out and lose your draft?"
        leave={{ label: 'Sign out anyway', choose: leave }}
        stay={{ label: 'Stay signed in', choose: close }}
      >
        A baseline protocol or a report of the Answers check that you have not sent is saved in this browser. Signing
        out deletes it.
      </LeaveDialog>
    </>
  );
}
