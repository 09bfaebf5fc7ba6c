import { Menu, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconChevronDown, IconLogout, IconUserCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { LeaveDialog } from '../ui/LeaveDialog.tsx';
import { useHasUnsavedInput } from '../ui/unsaved-input.ts';
import classes from './shell.module.css';

export function AccountMenu({
  email,
  caption,
  onSignOut,
  children,
}: {
  email: string;
  caption?: string;
  onSignOut(): void;
  children?: ReactNode;
}): ReactNode {
  const hasUnsavedInput = useHasUnsavedInput();
  const [isAsking, question] = useDisclosure();
  function signOutAnyway(): void {
    question.close();
    onSignOut();
  }
  return (
    <>
      <Menu position="bottom-end" width={260} shadow="md" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <UnstyledButton className={classes.topLink} aria-label={`Account${caption ? `: ${caption}` : ''}`}>
            <IconUserCircle size={22} aria-hidden />
            <span>{caption}</span>
            <IconChevronDown size={14} aria-hidden />
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label style={{ overflowWrap: 'anywhere' }}>{email}</Menu.Label>
          {children}
          <Menu.Item
            leftSection={<IconLogout size={16} />}
            onClick={() => (hasUnsavedInput ? question.open() : onSignOut())}
          >
            Sign Out
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <LeaveDialog
        opened={isAsking}
        title="Sign out without saving?"
        leave={{ label: 'Sign out without saving', choose: signOutAnyway }}
        stay={{ label: 'Stay signed in', choose: question.close }}
      >
        You have unsaved changes on this page. If you sign out, they are lost.
      </LeaveDialog>
    </>
  );
}
