import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { PasswordInput } from './PasswordInput.tsx';
import { type FieldProps, useField } from './use-field.ts';
import { useTypedText } from './use-typed-text.ts';

interface TextProps extends FieldProps {
  autoComplete?: string;
  /** Selects only the on-screen keyboard. The matching input types would trim or reject what people type. */
  inputMode?: 'email' | 'tel' | 'url' | 'numeric';
}

export function TextField({ autoComplete = 'off', inputMode, ...props }: TextProps): ReactNode {
  const { field, wrapper } = useField(props);
  const plain = inputMode && { autoCapitalize: 'none', spellCheck: false };
  return (
    <TextInput
      {...wrapper}
      {...field}
      {...plain}
      value={field.value ?? ''}
      autoComplete={autoComplete}
      inputMode={inputMode}
    />
  );
}

/** Accepts 100000, 100,000 and 100 000. Other text is passed on unchanged, so that the schema reports the error. */
export function CountField(props: FieldProps): ReactNode {
  const { field, wrapper } = useField(props);
  const toCount = (text: string): number | string =>
    /^\s*(\d+|\d{1,3}([ ,.']\d{3})+)\s*$/.test(text) ? Number(text.replace(/\D/g, '')) : text;
  return <TextInput {...wrapper} inputMode="numeric" {...useTypedText(field, toCount, String)} />;
}

export function PasswordField({
  autoComplete,
  ...props
}: FieldProps & { autoComplete: 'current-password' | 'new-password' | 'off' }): ReactNode {
  const { field, wrapper } = useField({ required: true, ...props });
  return <PasswordInput {...wrapper} {...field} autoComplete={autoComplete} />;
}
