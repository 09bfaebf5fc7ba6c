import { Button, Group } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import type { ApiError } from '../../../contract/errors.ts';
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

function ReuseForm({
  statusId,
  countries,
  onCancel,
}: {
  statusId: string;
  countries: Option[];
  onCancel(): void;
}): ReactNode {
  const route = baselineRoutes.reuse;
  /** The server refuses to replace a run, and describes it. Only then can the user confirm, for that country. */
  const [conflict, setConflict] = useState<{ country: string; ownRun: string }>();
  const form = useApiForm({
    schema: route.body,
    defaults: { statusId },
    submit: (body) =>
      api(route, { body: { ...body, replace: body.country === conflict?.country } }).catch((error: ApiError) => {
        const ownRun = error.body.fields?.replace;
        if (ownRun) setConflict({ country: body.country, ownRun });
        throw error;
      }),
  });
  const country = form.fields.watch('country');
  const name = countries.find(({ value }) => value === country)?.label;
  const replaced = country === conflict?.country ? conflict?.ownRun : undefined;
  if (form.done)
    return (
      <Notice tone="good" title={`The baseline for ${name} uses this run, with every step passed`} announce>
        <TextLink to="/portal/profile">Switch to that country</TextLink> and submit its protocol.
      </Notice>
    );
  // A conflict is a question, and is shown below.
  const failure = form.failure?.body.fields?.replace ? undefined : form.failure;
  return (
    <Form
      form={{ ...form, failure }}
      submitLabel={replaced ? undefined : 'Use this run'}
      explain="The run was not used for that country"
    >
      <SelectField
        name="country"
        label="Country"
        description="You do not need to run the tests again"
        options={countries}
        required
      />
      {replaced && (
        <>
          <Notice tone="warn" title="Replace that country’s run?" announce>
            {replaced} If you replace it, its results stop counting. This cannot be undone.
          </Notice>
          <Group justify="flex-end">
            <Button variant="default" onClick={onCancel}>
              Keep that run
            </Button>
            <Button type="submit" color="red" loading={form.fields.formState.isSubmitting}>
              Replace that run
            </Button>
          </Group>
        </>
      )}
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
      {(close) => <ReuseForm statusId={item.id} countries={countries} onCancel={close} />}
    </DialogButton>
  );
}
