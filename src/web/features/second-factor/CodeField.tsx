import type { ReactNode } from 'react';
import { TextField } from '../../ui/form/text-fields.tsx';

export function CodeField(): ReactNode {
  return (
    <TextField
      name="code"
      label="Code"
      description="The 6 digits from your authenticator app, or a recovery code"
      autoComplete="one-time-code"
      required
    />
  );
}
