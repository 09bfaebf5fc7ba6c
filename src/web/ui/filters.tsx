import { Group, NativeSelect, TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { readTypedDay, readTypedTime } from '../../domain/typed-time.ts';
import { DEBOUNCE_DELAY } from '../api/timing.ts';
import classes from './data.module.css';
import { type Options, toOptions } from './form/options.ts';
import { type SearchParams, useSearchParams } from './search-params.ts';

export function Filters({ children }: { children: ReactNode }): ReactNode {
  return <search className={classes.filters}>{children}</search>;
}

interface FilterProps {
  /** The name of the filter's URL parameter. */
  name: string;
  label: string;
}

/** Changing a filter returns to the first page. */
function useFilter(name: string): [string, (value: string) => void] {
  const [params, setParams] = useSearchParams();
  return [params[name] ?? '', (value) => setParams({ [name]: value, page: undefined })];
}

export function SelectFilter({
  name,
  label,
  options,
  unset = 'All',
}: FilterProps & { options: Options; unset?: string }): ReactNode {
  const [value, setValue] = useFilter(name);
  const data = [{ value: '', label: unset }, ...toOptions(options)];
  return (
    <NativeSelect
      size="sm"
      label={label}
      data={data}
      value={value}
      onChange={(event) => setValue(event.target.value)}
    />
  );
}

/**
 * A filter that is typed. It applies when the user stops typing, or immediately on Enter, which scanners also send.
 * A text that is not complete waits until the user leaves the field, so that its error does not appear too early.
 */
function useTypedFilter(name: string, isComplete: (text: string) => boolean = () => true): TextInputProps {
  const [value, setValue] = useFilter(name);
  const [typed, setTyped] = useState(value);
  const applied = useRef(value);
  function apply(text: string): void {
    if (text === applied.current) return;
    applied.current = text;
    setValue(text);
  }
  const applySoon = useDebouncedCallback((text: string) => isComplete(text) && apply(text), DEBOUNCE_DELAY);
  // Only a change from elsewhere, such as the Back button, replaces the text. The user may have typed on meanwhile.
  useEffect(() => {
    if (value !== applied.current) setTyped(value);
    applied.current = value;
  }, [value]);
  return {
    size: 'sm',
    maxLength: 100,
    value: typed,
    onChange({ target }) {
      setTyped(target.value);
      applySoon(target.value);
    },
    onKeyDown: ({ key }) => key === 'Enter' && apply(typed),
    onBlur: () => !isComplete(typed) && apply(typed),
  };
}

const isTimeOrEmpty = (text = ''): boolean => text.trim() === '' || readTypedTime(text) !== undefined;

function TimeFilter({ name, label, problem }: FilterProps & { problem?: string | false }): ReactNode {
  const [applied] = useFilter(name);
  return (
    <TextInput
      {...useTypedFilter(name, isTimeOrEmpty)}
      flex="1 1 150px"
      miw={0}
      label={label}
      placeholder="DD.MM.YYYY hh:mm"
      autoComplete="off"
      inputWrapperOrder={['label', 'input', 'error']}
      error={isTimeOrEmpty(applied) ? problem : 'Not applied. Enter a date as in 25.12.2026 or 25.12.2026 14:30.'}
    />
  );
}

export function PeriodFilter(): ReactNode {
  const { from, to } = periodOf(useSearchParams()[0]);
  return (
    <Group gap={10} flex="1 1 400px" align="flex-start">
      <TimeFilter name="from" label="From" />
      <TimeFilter name="to" label="To" problem={from && to && to < from && 'The period ends before it starts.'} />
    </Group>
  );
}

const isDayOrEmpty = (text = ''): boolean => text.trim() === '' || readTypedDay(text) !== undefined;

/** Read its value with `readTypedDay`. */
export function DayFilter({ name, label, placeholder }: FilterProps & { placeholder: string }): ReactNode {
  const [applied] = useFilter(name);
  return (
    <TextInput
      {...useTypedFilter(name, isDayOrEmpty)}
      label={label}
      placeholder={placeholder}
      autoComplete="off"
      inputWrapperOrder={['label', 'input', 'error']}
      error={!isDayOrEmpty(applied) && 'Not applied. Enter a date as in 25.12.2026.'}
    />
  );
}

/** Returns the period chosen in `PeriodFilter`, including the whole of its last minute or day. */
export function periodOf({ from = '', to = '' }: SearchParams): { from?: string; to?: string } {
  return { from: readTypedTime(from)?.start.toISOString(), to: readTypedTime(to)?.end.toISOString() };
}

export function SearchFilter({ name, label, placeholder }: FilterProps & { placeholder: string }): ReactNode {
  return (
    <TextInput
      {...useTypedFilter(name)}
      type="search"
      label={label}
      placeholder={placeholder}
      wrapperProps={{ 'data-wide': true }}
      leftSection={<IconSearch size={16} aria-hidden />}
    />
  );
}
