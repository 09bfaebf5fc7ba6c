import { Menu, UnstyledButton } from '@mantine/core';
import { IconChevronDown, IconLogout, IconUserCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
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
  return (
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
        <Menu.Item leftSection={<IconLogout size={16} />} onClick={onSignOut}>
          Sign Out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
