import { Button, Input } from '@mantine/core';
import { type ReactNode, useEffect, useRef } from 'react';
import { type FieldProps, useField } from './use-field.ts';

export function FileField({ accept, ...props }: FieldProps & { accept?: string }): ReactNode {
  const { field, wrapper } = useField(props);
  const input = useRef<HTMLInputElement>(null);
  // A form that is cleared after sending must not go on showing the file's name.
  useEffect(() => {
    if (!field.value && input.current) input.current.value = '';
  }, [field.value]);
  function remove(): void {
    field.onChange(undefined);
    input.current?.focus();
  }
  return (
    <Input.Wrapper {...wrapper} size="md" inputWrapperOrder={['label', 'description', 'error', 'input']}>
      <input
        ref={input}
        id={wrapper.id}
        type="file"
        accept={accept}
        aria-invalid={Boolean(wrapper.error)}
        style={{ display: 'block', maxWidth: '100%', marginTop: 4 }}
        onChange={({ target }) => field.onChange(target.files?.[0])}
      />
      {field.value && !props.required && (
        <Button variant="default" size="compact-sm" mt={6} onClick={remove}>
          Remove the file
        </Button>
      )}
    </Input.Wrapper>
  );
}
