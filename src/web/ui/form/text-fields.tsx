import { ActionIcon, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconEye, IconEyeOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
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
  const [shown, { toggle }] = useDisclosure();
  const reveal = (
    <ActionIcon
      variant="subtle"
      color="gray"
      c="dimmed"
      size="lg"
      onClick={toggle}
      aria-label={shown ? 'Hide what was typed' : 'Show what was typed'}
    >
      {shown ? <IconEyeOff size={18} /> : <IconEye size={18} />}
    </ActionIcon>
  );
  return (
    <TextInput
      {...wrapper}
      {...field}
      type={shown ? 'text' : 'password'}
      autoComplete={autoComplete}
      spellCheck={false}
      rightSection={reveal}
      rightSectionPointerEvents="all"
    />
  );
}
