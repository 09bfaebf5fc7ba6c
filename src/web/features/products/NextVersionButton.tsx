import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { tidyLine } from '../../../contract/fields.ts';
import { ACTIVITY_AREA_LABELS } from '../../../contract/vocabulary.ts';
import { api } from '../../api/client.ts';
import { forgetAnswers } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { CheckboxesField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { useBaselineCountry } from '../baseline/use-baseline-country.ts';
import type { Product } from './ProductVersions.tsx';

const route = baselineRoutes.create;
const NAME_LENGTH = route.body.shape.testCaseName.maxLength ?? undefined;

interface FormProps {
  product: Product;
  country: { code: string; name: string };
  onDone(): void;
}

function NextVersionForm({ product, country, onDone }: FormProps): ReactNode {
  const navigate = useNavigate();
  const [newest] = product.versions;
  const isHere = (baseline: { country: string }): boolean => baseline.country === country.code;
  const form = useApiForm({
    schema: route.body,
    defaults: {
      testCaseName: `Baseline ${product.name}`.slice(0, NAME_LENGTH),
      productName: product.name,
      productVersion: '',
      endCustomers: (newest?.baselines.find(isHere) ?? newest?.baselines[0])?.endCustomers,
    },
    // The same call would restart an existing baseline.
    check: ({ productVersion }) => ({
      productVersion:
        product.versions.some(
          ({ version, baselines }) => version === tidyLine(productVersion) && baselines.some(isHere),
        ) && `This version already has a baseline for ${country.name}. Enter a new version.`,
    }),
    submit: (body) => api(route, { body }),
    onDone({ id }) {
      onDone();
      forgetAnswers(baselineRoutes.list);
      void navigate({ to: '/portal/baseline-testing', search: { package: id }, ignoreBlocker: true });
    },
  });
  return (
    <Form form={form} submitLabel={`Start the baseline for ${country.name}`} explain="The baseline was not started">
      <TextField
        name="productVersion"
        label="Product version"
        description={`The newest is ${newest?.version}`}
        required
      />
      <CheckboxesField
        name="endCustomers"
        label="End customers"
        description="Your choice decides which test cases the baseline contains"
        options={ACTIVITY_AREA_LABELS}
        required
      />
    </Form>
  );
}

export function NextVersionButton({ product }: { product: Product }): ReactNode {
  const country = useBaselineCountry();
  return (
    country && (
      <DialogButton label="Start the next version" title={`Start the next version of ${product.name}`} variant="filled">
        {(close) => <NextVersionForm product={product} country={country} onDone={close} />}
      </DialogButton>
    )
  );
}
