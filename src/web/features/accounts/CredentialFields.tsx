import type { ReactNode } from 'react';
import { PasswordField, TextField } from '../../ui/form/text-fields.tsx';

export function CredentialFields(): ReactNode {
  return (
    <>
      <TextField name="email" label="E-mail address" autoComplete="username" inputMode="email" required />
      <PasswordField name="password" label="Password" autoComplete="current-password" />
    </>
  );
}
