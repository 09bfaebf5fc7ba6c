import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { after, MINUTE } from '../../../domain/time.ts';
import { type FieldProps, useField } from './use-field.ts';

function toLocal(iso: string): string {
  const time = new Date(iso);
  return after(time, -time.getTimezoneOffset() * MINUTE)
    .toISOString()
    .slice(0, 16);
}

/** A date and time field. It is shown in the user's time zone, and its value is ISO 8601. */
export function DateTimeField(props: FieldProps): ReactNode {
  const { field, wrapper } = useField(props);
  const toIso = (local: string): string => (Number.isNaN(Date.parse(local)) ? '' : new Date(local).toISOString());
  return (
    <TextInput
      {...wrapper}
      type="datetime-local"
      defaultValue={field.value && toLocal(field.value)}
      onChange={({ target }) => field.onChange(toIso(target.value))}
    />
  );
}
