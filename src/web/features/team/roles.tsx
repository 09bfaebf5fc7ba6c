import { List } from '@mantine/core';
import type { ReactNode } from 'react';
import { TEAM_ROLE_LABELS, TEAM_ROLES, type TeamRole } from '../../../contract/roles.ts';
import { RadioField } from '../../ui/form/choice-fields.tsx';

export const ROLE_DESCRIPTIONS: Record<TeamRole, string> = {
  OWNER: 'can do everything, and manages the people, the company’s details and its countries.',
  DEVELOPER: 'tests and submits, and manages sandbox users and API tokens.',
  VIEWER: 'reads and downloads, and changes nothing. This suits an auditor.',
};

export function RoleField(): ReactNode {
  return (
    <>
      <RadioField name="role" label="Role" options={TEAM_ROLE_LABELS} required />
      <List size="sm" c="dimmed" spacing={4}>
        {TEAM_ROLES.map((role) => (
          <List.Item key={role}>
            <b>{TEAM_ROLE_LABELS[role]}:</b> {ROLE_DESCRIPTIONS[role]}
          </List.Item>
        ))}
      </List>
    </>
  );
}
