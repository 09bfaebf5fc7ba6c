import { type ChangeEvent, useState } from 'react';
import type { ControllerRenderProps } from 'react-hook-form';

interface TextInputProps {
  value: string;
  onChange(event: ChangeEvent<HTMLInputElement>): void;
}

/** For a field whose value is not its text. The text stays as it was typed, until something else changes the value. */
export function useTypedText<Value>(
  field: ControllerRenderProps,
  read: (text: string) => Value,
  write: (value: Value) => string,
): TextInputProps {
  const [typed, setTyped] = useState<{ text: string; value: Value }>();
  return {
    value: typed && typed.value === field.value ? typed.text : write(field.value ?? ''),
    onChange({ target: { value: text } }) {
      const value = read(text);
      setTyped({ text, value });
      field.onChange(value);
    },
  };
}
