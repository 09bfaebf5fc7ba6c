import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { useProfile } from '../../api/use-profile.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { SelectField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { countryOptions, type Option } from '../../ui/form/options.ts';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/tones.tsx';
import type { StatusItem } from './statuses.tsx';

function ReuseForm({ statusId, countries }: { statusId: string; countries: Option[] }): ReactNode {
  const route = baselineRoutes.reuse;
  const form = useApiForm({ schema: route.body, defaults: { statusId }, submit: (body) => api(route, { body }) });
  if (form.done)
    return (
      <Notice tone="good" title="The baseline was created for that country, with every step passed">
        <TextLink to="/portal/profile">Switch to that country</TextLink> and submit its protocol.
      </Notice>
    );
  return (
    <Form form={form} submitLabel="Use this run" noPrompt>
      <SelectField
        name="country"
        label="Country"
        description="You do not need to run the tests again"
        options={countries}
        required
      />
    </Form>
  );
}

export function ReuseButton({ item }: { item: StatusItem }): ReactNode {
  const accepted = useProfile().data?.softwareCountry.filter(
    ({ status, country }) => status === 'ACCEPTED' && country !== item.country,
  );
  const offered = useApi(siteRoutes.countries, {}).data;
  const countries = countryOptions(
    offered?.filter(({ code, baseline }) => baseline !== 'NONE' && accepted?.some(({ country }) => country === code)),
  );
  if (item.grading.verdict !== 'PASSED' || countries.length === 0) return null;
  return (
    <DialogButton label="Use for another country" title="Use this run for another country">
      {() => <ReuseForm statusId={item.id} countries={countries} />}
    </DialogButton>
  );
}
