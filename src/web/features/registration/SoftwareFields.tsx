import { Button, Fieldset, Group, Stack } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useFieldArray, useFormContext, useWatch } from 'react-hook-form';
import { MAX_PRODUCTS } from '../../../contract/application.ts';
import type { Product } from '../../../contract/company.ts';
import { SelectField } from '../../ui/form/choice-fields.tsx';
import { FieldRow } from '../../ui/form/FieldRow.tsx';
import type { Option } from '../../ui/form/options.ts';
import { TextField } from '../../ui/form/text-fields.tsx';
import { sellsInUk, showsUkFields } from './shown-fields.ts';

export const EMPTY_PRODUCT: Product = { productName: '', version: '', supplier: '', country: '' };

export function useSellsInUk(): boolean {
  return sellsInUk({ software: useWatch({ name: 'software' }) });
}

export function UkFields(): ReactNode {
  const [software, address] = useWatch({ name: ['software', 'address'] });
  const required = sellsInUk({ software });
  return (
    showsUkFields({ software, address }) && (
      <FieldRow>
        <TextField name="softwareCountrySupplements.nhsId" label="NHS ID" required={required} />
        <TextField
          name="softwareCountrySupplements.companyRegistrationNumber"
          label="Company registration number"
          required={required}
        />
      </FieldRow>
    )
  );
}

/** One entry for each product and country. A new entry copies the last one, because often only the country differs. */
export function SoftwareFields({ countries }: { countries: Option[] }): ReactNode {
  const { fields, append, remove } = useFieldArray({ name: 'software' });
  const { getValues } = useFormContext();
  return (
    <>
      {fields.map(({ id }, index) => {
        const field = (name: keyof Product, label: string) => ({
          name: `software.${index}.${name}`,
          label,
          summaryLabel: `Product ${index + 1}, ${label.toLowerCase()}`,
          required: true,
        });
        return (
          <Fieldset
            key={id}
            legend={`Product ${index + 1}`}
            bg="transparent"
            miw={0}
            style={{ borderColor: 'var(--line)' }}
          >
            <Stack>
              <FieldRow>
                <TextField {...field('productName', 'Product name')} />
                <TextField {...field('version', 'Version')} />
              </FieldRow>
              <FieldRow>
                <TextField {...field('supplier', 'Software supplier')} />
                <SelectField {...field('country', 'Software country')} options={countries} />
              </FieldRow>
              {fields.length > 1 && (
                <Group>
                  <Button variant="default" size="xs" onClick={() => remove(index)}>
                    Remove product {index + 1}
                  </Button>
                </Group>
              )}
            </Stack>
          </Fieldset>
        );
      })}
      <Group>
        <Button
          variant="default"
          leftSection={<IconPlus size={16} />}
          disabled={fields.length >= MAX_PRODUCTS}
          onClick={() => append({ ...getValues(`software.${fields.length - 1}`), country: '' })}
        >
          Add a product or country
        </Button>
      </Group>
    </>
  );
}
