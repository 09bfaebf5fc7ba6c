import type { ReactNode } from 'react';
import { PasswordField } from './text-fields.tsx';

/** A supplier has a sandbox password too, so its label says which one is meant. */
export function CurrentPasswordField({ ofStaff }: { ofStaff?: boolean }): ReactNode {
  const label = ofStaff ? 'Your password' : 'Your portal password';
  return <PasswordField name="currentPassword" label={label} autoComplete="current-password" />;
}
