import { Group, Text } from '@mantine/core';
import { IconEye } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useProfile } from '../api/use-profile.ts';
import { TextLink } from '../ui/links.tsx';

/** The pages describe things that a viewer has no buttons for. This says why. */
export function ViewerNote(): ReactNode {
  return (
    useProfile().data?.role === 'VIEWER' && (
      <Group className="page-width" pt="md" gap={6} wrap="nowrap" align="flex-start" c="dimmed">
        <IconEye size={18} style={{ flex: 'none', marginTop: 2 }} aria-hidden />
        <Text size="sm">
          You are a viewer, so you can read and download, but not test or submit.{' '}
          <TextLink to="/portal/team">An owner</TextLink> can change your role.
        </Text>
      </Group>
    )
  );
}
