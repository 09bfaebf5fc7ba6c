import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { formatDateTime } from '../../../domain/time.ts';
import { readTypedTime } from '../../../domain/typed-time.ts';
import { type FieldProps, useField } from './use-field.ts';
import { useTypedText } from './use-typed-text.ts';

const EXAMPLE = '25.12.2026\u00a014:30';
const isoTime = z.iso.datetime({ offset: true });

function toTime(value: string): Date | undefined {
  if (isoTime.safeParse(value).success) return new Date(value);
  const typed = readTypedTime(value);
  return typed?.hasClock ? typed.start : undefined;
}

const read = (text: string): string => toTime(text)?.toISOString() ?? (text.trim() && text);

function write(value: string): string {
  const time = toTime(value);
  return time ? formatDateTime(time) : value;
}

function check(value: string): string | undefined {
  if (!value || toTime(value)) return undefined;
  if (readTypedTime(value)) return `Add the time, as in ${EXAMPLE}.`;
  return `Enter a date and a time that exist, as in ${EXAMPLE}.`;
}

const TRAITS = { check, describe: write };

/**
 * A date and a time, typed in the user's time zone. The value is ISO 8601. Incomplete text stays the value, and the
 * form refuses it. The browser's own date input would report such text as empty, and has each browser's own format.
 */
export function DateTimeField({ description, ...props }: FieldProps): ReactNode {
  const { field, wrapper } = useField(props, TRAITS);
  const hint = `Your local time, as in ${EXAMPLE}`;
  return (
    <TextInput
      {...wrapper}
      {...useTypedText(field, read, write)}
      description={description ? `${description}. ${hint}` : hint}
      autoComplete="off"
    />
  );
}
