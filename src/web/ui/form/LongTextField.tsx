import { Textarea } from '@mantine/core';
import { type ReactNode, use } from 'react';
import { type FieldProps, FormContext, useField } from './use-field.ts';

export function LongTextField({ rows = 3, ...props }: FieldProps & { rows?: number }): ReactNode {
  const { field, wrapper } = useField(props);
  const { isLocked } = use(FormContext);
  return (
    <Textarea {...wrapper} {...field} value={field.value ?? ''} rows={rows} resize="vertical" readOnly={isLocked} />
  );
}
