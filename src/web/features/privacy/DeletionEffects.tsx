import { Button, Group, List, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

export function DeletionEffects(): ReactNode {
  return (
    <Stack gap="xs">
      <Title order={3}>What goes, for good</Title>
      <List size="sm">
        <List.Item>Sign-ins, API tokens and sandbox access, at once</List.Item>
        <List.Item>The profile, and the registration in every country</List.Item>
        <List.Item>Test packs, and the log of calls</List.Item>
        <List.Item>Baselines with their protocols and evidence, even those in review</List.Item>
        <List.Item>Support requests, and usage figures</List.Item>
      </List>
      <Title order={3}>What stays</Title>
      <List size="sm">
        <List.Item>
          Certificates, which name the company and no person. They leave the public list, and can still be checked
        </List.Item>
        <List.Item>The audit trail of decisions, without name or address</List.Item>
      </List>
      <Text size="sm">Only an export keeps the evidence that a certificate refers to, so download one first.</Text>
    </Stack>
  );
}

export function DeletionButtons({ label, busy, close }: { label: string; busy: boolean; close(): void }): ReactNode {
  return (
    <Group justify="flex-end">
      <Button variant="default" onClick={close}>
        Cancel
      </Button>
      <Button type="submit" color="red" loading={busy}>
        {label}
      </Button>
    </Group>
  );
}
