import { Input } from '@mantine/core';
import type { ReactNode } from 'react';
import { type FieldProps, useField } from './use-field.ts';

export function FileField({ accept, ...props }: FieldProps & { accept?: string }): ReactNode {
  const { field, wrapper } = useField(props);
  return (
    <Input.Wrapper {...wrapper} size="md" inputWrapperOrder={['label', 'description', 'error', 'input']}>
      <input
        id={wrapper.id}
        type="file"
        accept={accept}
        aria-invalid={Boolean(wrapper.error)}
        style={{ display: 'block', maxWidth: '100%', marginTop: 4 }}
        onChange={({ target }) => field.onChange(target.files?.[0])}
      />
    </Input.Wrapper>
  );
}
