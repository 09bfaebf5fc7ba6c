import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { ISO_COUNTRIES } from '../../../contract/iso-countries.ts';
import {
  ACTIVITY_AREA_LABELS,
  ACTIVITY_AREAS,
  REMARK_FIELDS,
  SUPPLIER_TYPE_LABELS,
} from '../../../contract/vocabulary.ts';
import { CheckboxesField, CheckboxField, RadioField, SelectField } from '../../ui/form/choice-fields.tsx';
import { FieldRow } from '../../ui/form/FieldRow.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { NewPasswordFields } from '../../ui/form/NewPasswordFields.tsx';
import { countryOptions } from '../../ui/form/options.ts';
import { TextField } from '../../ui/form/text-fields.tsx';
import { Panel } from '../../ui/Page.tsx';
import { NameFields } from '../accounts/NameFields.tsx';
import { useSellsInUk } from './SoftwareFields.tsx';

export function PersonSection(): ReactNode {
  return (
    <Panel title="You">
      <NameFields needsSalutation />
      <TextField
        name="email"
        label="E-mail address"
        description="You sign in with this address, and we send your sandbox credentials to it"
        autoComplete="email"
        inputMode="email"
        required
      />
      <NewPasswordFields label="Password" />
    </Panel>
  );
}

/** `children` are shown below the company's own fields. */
export function CompanySection({ children }: { children: ReactNode }): ReactNode {
  return (
    <Panel title="Your company">
      <TextField name="companyName" label="Company name" autoComplete="organization" required />
      <RadioField name="organizationForm" label="Organisation form" options={SUPPLIER_TYPE_LABELS} required />
      <FieldRow>
        <TextField name="address.street" label="Street and number" autoComplete="address-line1" required />
        <TextField name="address.complement" label="Address complement" autoComplete="address-line2" />
      </FieldRow>
      <FieldRow>
        <TextField name="address.zip" label="Postcode" autoComplete="postal-code" required />
        <TextField name="address.city" label="City" autoComplete="address-level2" required />
        <SelectField
          name="address.country"
          label="Country"
          autoComplete="country"
          options={countryOptions(ISO_COUNTRIES)}
          required
        />
      </FieldRow>
      <FieldRow>
        <TextField name="phone" label="Phone" autoComplete="tel" inputMode="tel" required />
        <TextField name="website" label="Website" autoComplete="url" inputMode="url" required={useSellsInUk()} />
      </FieldRow>
      {children}
    </Panel>
  );
}

export function CustomersSection({ children }: { children?: ReactNode }): ReactNode {
  const chosen: string[] = useWatch({ name: 'activityAreas' });
  return (
    <Panel title="Your customers">
      <CheckboxesField name="activityAreas" label="Activity areas" options={ACTIVITY_AREA_LABELS} required />
      {ACTIVITY_AREAS.filter((area) => chosen.includes(area)).map((area) => (
        <LongTextField
          key={area}
          name={REMARK_FIELDS[area]}
          label={`Remarks: ${ACTIVITY_AREA_LABELS[area].toLowerCase()}`}
          rows={2}
        />
      ))}
      <LongTextField name="keyClients" label="Key clients" rows={2} />
      <CheckboxField
        name="concentrator"
        label="We are a concentrator"
        description="Our servers forward the calls of several customers"
      />
      {children}
    </Panel>
  );
}
