import { Checkbox, Group, NativeSelect, Radio } from '@mantine/core';
import type { ReactNode } from 'react';
import { type Options, toOptions } from './options.ts';
import { type FieldProps, useField } from './use-field.ts';

type ChoiceProps = FieldProps & { options: Options };

function useChoice(props: FieldProps, options: Options): ReturnType<typeof useField> {
  const describe = (chosen: string): string =>
    toOptions(options).find(({ value }) => value === chosen)?.label ?? chosen;
  return useField(props, { describe });
}

interface SelectProps extends ChoiceProps {
  autoComplete?: string;
  /** The label of the empty choice. */
  unset?: string;
}

export function SelectField({ options, autoComplete, unset = 'Please choose', ...props }: SelectProps): ReactNode {
  const { field, wrapper } = useChoice(props, options);
  return (
    <NativeSelect
      {...wrapper}
      {...field}
      value={field.value ?? ''}
      autoComplete={autoComplete}
      data={[{ value: '', label: unset }, ...toOptions(options)]}
    />
  );
}

/**
 * Mantine uses a group's id only for its label. The error summary needs the id of an element that contains the inputs.
 */
function useGroup(
  props: FieldProps,
  options: Options,
): {
  id: string;
  group: ReturnType<typeof useField>['wrapper'] & { size: 'md' };
  field: ReturnType<typeof useField>['field'];
} {
  const { field, wrapper } = useChoice(props, options);
  return { id: wrapper.id, group: { ...wrapper, id: `${wrapper.id}-group`, size: 'md' }, field };
}

export function RadioField({ options, ...props }: ChoiceProps): ReactNode {
  const { id, group, field } = useGroup(props, options);
  return (
    <Radio.Group {...group} value={field.value ?? ''} onChange={field.onChange}>
      <Group id={id} my={6} style={{ rowGap: 10 }}>
        {toOptions(options).map((option) => (
          <Radio key={option.value} {...option} size="md" />
        ))}
      </Group>
    </Radio.Group>
  );
}

export function CheckboxesField({ options, ...props }: ChoiceProps): ReactNode {
  const { id, group, field } = useGroup(props, options);
  return (
    <Checkbox.Group {...group} value={field.value ?? []} onChange={field.onChange}>
      <Group id={id} my={6} style={{ rowGap: 10 }}>
        {toOptions(options).map((option) => (
          <Checkbox key={option.value} {...option} size="md" />
        ))}
      </Group>
    </Checkbox.Group>
  );
}

export function CheckboxField(props: FieldProps): ReactNode {
  const { field, wrapper } = useField(props);
  const label = (
    <>
      {wrapper.label}
      {wrapper.required && (
        <span aria-hidden style={{ color: 'var(--bad)' }}>
          {' '}
          *
        </span>
      )}
    </>
  );
  return (
    <Checkbox
      {...wrapper}
      label={label}
      size="md"
      checked={Boolean(field.value)}
      onChange={({ target }) => field.onChange(target.checked)}
    />
  );
}
