import type { ReactNode } from 'react';
import { SALUTATION_LABELS } from '../../../contract/vocabulary.ts';
import { RadioField } from '../../ui/form/choice-fields.tsx';
import { FieldRow } from '../../ui/form/FieldRow.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';

export function NameFields({ needsSalutation = false }: { needsSalutation?: boolean }): ReactNode {
  return (
    <>
      <RadioField name="salutation" label="Salutation" options={SALUTATION_LABELS} required={needsSalutation} />
      <FieldRow>
        <TextField name="firstName" label="First name" autoComplete="given-name" required />
        <TextField name="lastName" label="Last name" autoComplete="family-name" required />
      </FieldRow>
    </>
  );
}
