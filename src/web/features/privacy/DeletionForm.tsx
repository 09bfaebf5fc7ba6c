import { Button, Group, List, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FieldValues } from 'react-hook-form';
import { Form } from '../../ui/form/Form.tsx';
import type { ApiForm } from '../../ui/form/use-api-form.ts';

function DeletionEffects(): ReactNode {
  return (
    <Stack gap="xs">
      <Title order={3}>What will be deleted</Title>
      <List size="sm">
        <List.Item>Sign-ins, API tokens and sandbox access (immediately)</List.Item>
        <List.Item>The accounts of all its people, and the registration in every country</List.Item>
        <List.Item>Test packs, and the log of calls</List.Item>
        <List.Item>Baselines with their protocols and evidence, even those in review</List.Item>
        <List.Item>Support requests, and usage figures</List.Item>
      </List>
      <Title order={3}>What will be kept</Title>
      <List size="sm">
        <List.Item>
          Certificates, which name the company but no person. They are removed from the public list, but can still be
          checked
        </List.Item>
        <List.Item>The audit trail of decisions, without name or address</List.Item>
      </List>
      <Text size="sm">
        Deletion is permanent. To keep the evidence that a certificate refers to, download an export first.
      </Text>
    </Stack>
  );
}

interface Props<Values extends FieldValues> {
  form: ApiForm<Values>;
  label: string;
  onCancel(): void;
  /** The field that confirms the deletion. */
  children: ReactNode;
}

export function DeletionForm<Values extends FieldValues>({
  form,
  label,
  onCancel,
  children,
}: Props<Values>): ReactNode {
  return (
    <Form form={form}>
      <DeletionEffects />
      {children}
      <Group justify="flex-end">
        <Button variant="default" onClick={onCancel}>
          Cancel
        </Button>
        <Button type="submit" color="red" loading={form.fields.formState.isSubmitting}>
          {label}
        </Button>
      </Group>
    </Form>
  );
}
