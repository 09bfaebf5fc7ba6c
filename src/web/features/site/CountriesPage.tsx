import type { ReactNode } from 'react';
import type { RouteAnswer } from '../../../contract/route.ts';
import { countrySettings, nmvsCountryCode, siteRoutes } from '../../../contract/site.ts';
import { BASELINE_RULE_LABELS } from '../../../contract/vocabulary.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { DialogButton } from '../../ui/dialogs.tsx';
import { CheckboxField, RadioField } from '../../ui/form/choice-fields.tsx';
import { FieldRow } from '../../ui/form/FieldRow.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Status } from '../../ui/tones.tsx';

type Country = RouteAnswer<typeof siteRoutes.allCountries>[number];

const NEW_COUNTRY = {
  code: '',
  name: '',
  offered: true,
  baseline: 'REQUIRED',
  chapter8Required: false,
  nams: false,
} as const;

function CountryForm({ country, onDone }: { country?: Country; onDone(): void }): ReactNode {
  const form = useApiForm({
    schema: countrySettings.extend({ code: nmvsCountryCode }),
    defaults: country ?? NEW_COUNTRY,
    revision: country?.revision,
    submit: ({ code, ...settings }, revision = '') =>
      api(siteRoutes.saveCountry, { params: { code }, body: { ...settings, revision } }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Save country">
      <FieldRow>
        {!country && <TextField name="code" label="Code" description="Two letters, such as dk" required />}
        <TextField name="name" label="Name" required />
      </FieldRow>
      <CheckboxField name="offered" label="Suppliers can register for this country" />
      <RadioField name="baseline" label="Baseline testing" options={BASELINE_RULE_LABELS} required />
      <CheckboxField name="chapter8Required" label="Chapter 8 of the protocol is required" />
      <CheckboxField name="nams" label="Has a national alert management system (NAMS)" />
      <FieldRow>
        <TextField name="phone" label="Support phone" inputMode="tel" />
        <TextField name="serviceTime" label="Service time" />
      </FieldRow>
      <TextField
        name="iqeEndpoint"
        label="Endpoint of the integrated quality environment"
        description="A supplier sees this address after certification"
        inputMode="url"
      />
      <TextField name="productionEndpoint" label="Production endpoint" inputMode="url" />
    </Form>
  );
}

function describeRules({ baseline, chapter8Required, nams }: Country): string {
  const rule = baseline === 'NONE' ? 'No baseline testing' : `Baseline ${BASELINE_RULE_LABELS[baseline].toLowerCase()}`;
  return [rule, chapter8Required && 'chapter 8', nams && 'NAMS'].filter(Boolean).join(', ');
}

export function CountriesPage(): ReactNode {
  const countries = useApi(siteRoutes.allCountries, {});
  const add = (
    <DialogButton label="Add a country" title="Add a country" variant="filled" width="lg">
      {(close) => <CountryForm onDone={close} />}
    </DialogButton>
  );
  return (
    <Page
      title="Countries"
      lead="Choose the countries that suppliers can register for, and set the rules, support phone and endpoints of each."
      actions={add}
    >
      <div className="panel">
        <Loaded query={countries}>
          {(rows) => (
            <DataTable
              label="Countries"
              rows={rows}
              rowKey={({ code }) => code}
              columns={[
                { header: 'Country', cell: ({ name, code }) => `${name} (${code})` },
                {
                  header: 'Registration',
                  fit: true,
                  cell: ({ offered }) => (
                    <Status tone={offered ? 'good' : 'idle'}>{offered ? 'Offered' : 'Not offered'}</Status>
                  ),
                },
                { header: 'Rules', cell: describeRules },
                { header: 'Support phone', fit: true, cell: ({ phone }) => phone ?? 'None' },
                {
                  header: 'Endpoints',
                  fit: true,
                  cell: (row) => `${[row.iqeEndpoint, row.productionEndpoint].filter(Boolean).length} of 2`,
                },
                {
                  header: 'Action',
                  fit: true,
                  cell: (row) => (
                    <DialogButton
                      label="Edit"
                      aria-label={`Edit ${row.name}`}
                      title={row.name}
                      size="compact-sm"
                      width="lg"
                    >
                      {(close) => <CountryForm country={row} onDone={close} />}
                    </DialogButton>
                  ),
                },
              ]}
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}
