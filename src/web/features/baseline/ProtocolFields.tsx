import type { ReactNode } from 'react';
import type { ProtocolField } from '../../../contract/protocol.ts';
import { RadioField } from '../../ui/form/choice-fields.tsx';
import { DateTimeField } from '../../ui/form/DateTimeField.tsx';
import { FieldRow } from '../../ui/form/FieldRow.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';

interface Props {
  fields: Record<string, ProtocolField>;
  /** The group's path in the form, including the final dot. */
  prefix: string;
  testCase?: string;
  allOptional?: boolean;
}

/** Shows one group of protocol fields: first the short fields side by side, then the long fields. */
export function ProtocolFields({ fields, prefix, testCase, allOptional }: Props): ReactNode {
  function input([name, { label, kind, optional, hint }]: [string, ProtocolField]): ReactNode {
    const props = {
      name: prefix + name,
      label,
      description: hint,
      required: !optional && !allOptional,
      summaryLabel: [testCase, label].filter(Boolean).join(', '),
    };
    if (kind === 'long') return <LongTextField key={name} {...props} rows={name.startsWith('step') ? 4 : 2} />;
    if (typeof kind === 'object') return <RadioField key={name} {...props} options={kind} />;
    if (kind === 'time') return <DateTimeField key={name} {...props} />;
    return <TextField key={name} {...props} inputMode={kind === 'email' ? kind : undefined} />;
  }
  const entries = Object.entries(fields);
  return (
    <>
      <FieldRow>{entries.filter(([, { kind }]) => kind !== 'long').map(input)}</FieldRow>
      {entries.filter(([, { kind }]) => kind === 'long').map(input)}
    </>
  );
}
