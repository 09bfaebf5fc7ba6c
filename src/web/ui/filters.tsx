import { Group, NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { type ReactNode, useEffect, useState } from 'react';
import { MINUTE } from '../../domain/time.ts';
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

function toInstant(localTime: string | undefined, plus = 0): string | undefined {
  const time = Date.parse(localTime ?? '');
  return Number.isNaN(time) ? undefined : new Date(time + plus).toISOString();
}

function TimeFilter({ name, label }: FilterProps): ReactNode {
  const [value, setValue] = useFilter(name);
  return (
    <TextInput
      size="sm"
      type="datetime-local"
      flex="1 1 195px"
      miw={0}
      label={label}
      value={value}
      onChange={(event) => setValue(event.target.value)}
    />
  );
}

export function PeriodFilter(): ReactNode {
  return (
    <Group gap={10} flex="1 1 400px">
      <TimeFilter name="from" label="From" />
      <TimeFilter name="to" label="To" />
    </Group>
  );
}

/** Returns the period chosen in `PeriodFilter`, including the whole of its last minute. */
export function periodOf({ from, to }: SearchParams): { from?: string; to?: string } {
  return { from: toInstant(from), to: toInstant(to, MINUTE - 1) };
}

/** Searches when the user stops typing, or immediately on Enter, which scanners also send. */
export function SearchFilter({ name, label, placeholder }: FilterProps & { placeholder: string }): ReactNode {
  const [value, setValue] = useFilter(name);
  const [typed, setTyped] = useState(value);
  const search = useDebouncedCallback(setValue, DEBOUNCE_DELAY);
  useEffect(() => setTyped(value), [value]);
  return (
    <TextInput
      size="sm"
      type="search"
      label={label}
      placeholder={placeholder}
      maxLength={100}
      wrapperProps={{ 'data-wide': true }}
      leftSection={<IconSearch size={16} aria-hidden />}
      value={typed}
      onChange={({ target }) => {
        setTyped(target.value);
        search(target.value);
      }}
      onKeyDown={({ key }) => key === 'Enter' && search.flush()}
    />
  );
}
