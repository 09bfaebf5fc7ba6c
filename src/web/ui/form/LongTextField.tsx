import { Textarea } from '@mantine/core';
import type { ReactNode } from 'react';
import { type FieldProps, useField } from './use-field.ts';

export function LongTextField({ rows = 3, ...props }: FieldProps & { rows?: number }): ReactNode {
  const { field, wrapper } = useField(props);
  return <Textarea {...wrapper} {...field} value={field.value ?? ''} rows={rows} resize="vertical" />;
}
