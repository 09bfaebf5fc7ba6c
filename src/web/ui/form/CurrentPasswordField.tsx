import type { ReactNode } from 'react';
import { PasswordField } from './text-fields.tsx';

/** A supplier also has a sandbox password, so the label says which password is meant. */
export function CurrentPasswordField({ isStaff }: { isStaff?: boolean }): ReactNode {
  const label = isStaff ? 'Your password' : 'Your portal password';
  return <PasswordField name="currentPassword" label={label} autoComplete="current-password" />;
}
