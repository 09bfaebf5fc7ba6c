import { Button, Group } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import type { ApiError } from '../../../contract/errors.ts';
import { requirementRoutes } from '../../../contract/requirements.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { describeUnmet } from '../../../domain/checks/requirements.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { useProfile } from '../../api/use-profile.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { SelectField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { countryOptions, type Option } from '../../ui/form/options.ts';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/tones.tsx';
import { REPLACING_A_RUN } from './replacing-a-run.ts';
import type { StatusItem } from './statuses.tsx';
import { UnmetList } from './UnmetList.tsx';

function Preview({ statusId, country, name }: { statusId: string; country: string; name: string }): ReactNode {
  const query = useApi(requirementRoutes.forReuse, { params: { id: statusId }, query: { country } }, { gcTime: 0 });
  return (
    <Loaded query={query}>
      {({ unmet }) =>
        describeUnmet(unmet).length > 0 ? (
          <Notice tone="info" title={`${name} asks for more`}>
            <UnmetList unmet={unmet} />
            You can add this after you use the run. Everything else keeps its verdicts.
          </Notice>
        ) : (
          <Notice tone="good">This run meets the requirements of {name}. You do not need to run anything again.</Notice>
        )
      }
    </Loaded>
  );
}

function Reused({ item, name }: { item: StatusItem; name: string | undefined }): ReactNode {
  const switchCountry = <TextLink to="/portal/profile">Switch to that country</TextLink>;
  if (describeUnmet(item.unmet).length === 0)
    return (
      <Notice tone="good" title={`The baseline for ${name} uses this run, with every step passed`} announce>
        {switchCountry} and submit its protocol.
      </Notice>
    );
  return (
    <Notice tone="info" title={`The baseline for ${name} uses this run`} announce>
      {switchCountry}, and add what is still missing:
      <UnmetList unmet={item.unmet} />
    </Notice>
  );
}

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
  const [reused, setReused] = useState<StatusItem>();
  const form = useApiForm({
    schema: route.body,
    defaults: { statusId },
    submit: (body) =>
      api(route, { body: { ...body, replace: body.country === conflict?.country } }).catch((error: ApiError) => {
        const ownRun = error.body.fields?.replace;
        if (ownRun) setConflict({ country: body.country, ownRun });
        throw error;
      }),
    onDone: setReused,
  });
  const country = form.fields.watch('country');
  const name = countries.find(({ value }) => value === country)?.label;
  const replaced = country === conflict?.country ? conflict?.ownRun : undefined;
  if (reused) return <Reused item={reused} name={name} />;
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
        description="You add only what that country’s requirements still need"
        options={countries}
        required
      />
      {name && <Preview statusId={statusId} country={country} name={name} />}
      {replaced && (
        <>
          <Notice tone="warn" title="Replace that country’s run?" announce>
            {replaced} {REPLACING_A_RUN}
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
