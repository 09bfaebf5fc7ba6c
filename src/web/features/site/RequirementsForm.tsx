import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { blankable } from '../../../contract/fields.ts';
import { CHOOSE_A_VERSION, questionsToSave, requirementRoutes, typedDay } from '../../../contract/requirements.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { CHECK_TITLES, CHECKS } from '../../../domain/checks/names.ts';
import { lastAcceptedDay, type Requirements } from '../../../domain/checks/requirements.ts';
import { VERSIONS, type Version } from '../../../domain/operations.ts';
import { formatDay } from '../../../domain/time.ts';
import { readTypedDay } from '../../../domain/typed-time.ts';
import { api } from '../../api/client.ts';
import { CheckboxesField, CheckboxField } from '../../ui/form/choice-fields.tsx';
import { FieldRow } from '../../ui/form/FieldRow.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { plainOptions } from '../../ui/form/options.ts';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { QuestionsField } from './QuestionsField.tsx';

export type CountryRequirements = RouteAnswer<typeof requirementRoutes.list>[number];

const OLDEST_FIRST = VERSIONS.toSorted();
const CHECK_OPTIONS = CHECKS.map((check) => ({ value: check, label: `${check}: ${CHECK_TITLES[check].claim}` }));

/** Each end date is a field of its own, so that it is merged separately with a colleague's change. */
const endField = (version: Version): `endOf${Version}` => `endOf${version}`;

const schema = z.looseObject({
  checks: z.array(z.enum(CHECKS)),
  interfaceVersions: z.array(z.enum(VERSIONS)).min(1, CHOOSE_A_VERSION),
  questions: questionsToSave,
  allVersionsMayEnd: z.boolean(),
});
type Values = z.input<typeof schema>;

const typedEnd = (values: Values, version: Version): string => String(values[endField(version)] ?? '');

function toValues(requirements: Requirements): Values {
  const { checks, interfaceVersions, questions } = requirements;
  return {
    checks,
    interfaceVersions: interfaceVersions.map(({ version }) => version),
    ...Object.fromEntries(
      interfaceVersions.map(({ version, endsOn }) => [endField(version), endsOn && formatDay(endsOn)]),
    ),
    questions: questions.map(({ text, required }) => ({ text, required })),
    allVersionsMayEnd: lastAcceptedDay(requirements) !== undefined,
  };
}

function versionsOf(values: Values): Requirements['interfaceVersions'] {
  return values.interfaceVersions.map((version) => ({ version, endsOn: readTypedDay(typedEnd(values, version)) }));
}

/** The date of a version that is not accepted is hidden, so it is not checked. */
function checkEnds(values: Values): Record<string, string | undefined> {
  const problemOf = (version: Version): string | undefined =>
    blankable(typedDay).safeParse(typedEnd(values, version)).error?.issues[0]?.message;
  return Object.fromEntries(values.interfaceVersions.map((version) => [endField(version), problemOf(version)]));
}

export function RequirementsForm({ country, onDone }: { country: CountryRequirements; onDone(): void }): ReactNode {
  const form = useApiForm({
    schema,
    defaults: toValues(country.requirements),
    check: checkEnds,
    revision: country.revision,
    submit: (values, revision) =>
      api(requirementRoutes.save, {
        params: { code: country.code },
        body: { ...values, interfaceVersions: versionsOf(values), revision },
      }),
    onDone,
  });
  const values = form.fields.watch();
  const lastDay = lastAcceptedDay({ interfaceVersions: versionsOf(values) });
  return (
    <Form form={form} submitLabel="Save requirements" explain="The requirements were not saved">
      <Text size="sm">Changes apply to baselines that start after you save.</Text>
      <CheckboxesField
        name="checks"
        label="Required checks"
        description="Suppliers can run the other checks too. To certify without a required check, you must give a reason"
        options={CHECK_OPTIONS}
      />
      <CheckboxesField
        name="interfaceVersions"
        label="Accepted interface versions"
        options={plainOptions(OLDEST_FIRST)}
        required
      />
      <FieldRow>
        {OLDEST_FIRST.filter((version) => values.interfaceVersions.includes(version)).map((version) => (
          <TextField
            key={version}
            name={endField(version)}
            label={`Last day for ${version}`}
            description="For submissions, in UTC, as in 31.12.2027. Leave it empty for no end"
          />
        ))}
      </FieldRow>
      {lastDay && (
        <CheckboxField
          name="allVersionsMayEnd"
          label={`I confirm that no interface version is accepted after ${formatDay(lastDay)}`}
          summaryLabel="End dates"
          required
        />
      )}
      <QuestionsField />
    </Form>
  );
}
