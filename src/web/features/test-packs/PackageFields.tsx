import type { ReactNode } from 'react';
import { ACTIVITY_AREA_LABELS, type ActivityArea } from '../../../contract/vocabulary.ts';
import { useActiveCountry, useProfile } from '../../api/use-profile.ts';
import { CheckboxesField } from '../../ui/form/choice-fields.tsx';
import { FieldRow } from '../../ui/form/FieldRow.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';

/** Default values taken from the supplier's profile. */
export function usePackageDefaults(): { productName?: string; productVersion?: string; endCustomers: ActivityArea[] } {
  const profile = useProfile().data;
  const active = useActiveCountry()?.country;
  const product = profile?.software.find(({ country }) => country === active);
  return {
    productName: product?.productName,
    productVersion: product?.version,
    endCustomers: profile?.activityAreas ?? [],
  };
}

export function PackageFields({ customersHint }: { customersHint?: string }): ReactNode {
  return (
    <>
      <TextField
        name="testCaseName"
        label="Name"
        description="If you send this name in UserSoftware, this set’s log also shows calls that contain no known pack"
        required
      />
      <LongTextField name="testCaseDescription" label="Description" rows={2} />
      <FieldRow>
        <TextField name="productName" label="Product name" required />
        <TextField name="productVersion" label="Product version" required />
      </FieldRow>
      <CheckboxesField
        name="endCustomers"
        label="End customers"
        description={customersHint}
        required={Boolean(customersHint)}
        options={ACTIVITY_AREA_LABELS}
      />
    </>
  );
}
