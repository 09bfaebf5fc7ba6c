import { type ComboboxItem, Select, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { matchesSearch } from '../matches-search.ts';
import { type FieldProps, useField } from './use-field.ts';

/** A choice of one code from a long list. The search reads the codes and their meanings. */
export function SearchableField({ meanings, ...props }: FieldProps & { meanings: Record<string, string> }): ReactNode {
  const { field, wrapper } = useField(props);
  return (
    <div>
      <Select
        {...wrapper}
        size="md"
        inputWrapperOrder={['label', 'description', 'error', 'input']}
        data={Object.keys(meanings)}
        value={field.value ?? null}
        onChange={field.onChange}
        allowDeselect={false}
        searchable
        selectFirstOptionOnChange
        spellCheck={false}
        // Typing then starts a new search, and is not added to the chosen code.
        onFocus={({ currentTarget }) => currentTarget.select()}
        onClick={({ currentTarget }) => currentTarget.value === field.value && currentTarget.select()}
        filter={({ options, search }) =>
          (options as ComboboxItem[]).filter(({ value }) => matchesSearch(search, value, meanings[value]))
        }
        nothingFoundMessage="No code matches"
        // The list box itself scrolls, because the keyboard could not reach a scroll area inside it.
        withScrollArea={false}
        styles={{ options: { maxHeight: 320, overflowY: 'auto', paddingInlineEnd: 4 } }}
        comboboxProps={{ shadow: 'md' }}
        renderOption={({ option: { value } }) => (
          <div>
            <code>{value}</code> <Text size="sm">{meanings[value]}</Text>
          </div>
        )}
      />
      <Text size="sm" mt={6} aria-live="polite">
        {meanings[field.value]}
      </Text>
    </div>
  );
}
