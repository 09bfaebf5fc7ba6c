import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { CHECK_TITLES, CHECKS } from '../../../domain/checks/names.ts';
import { api } from '../../api/client.ts';
import { useProfile } from '../../api/use-profile.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { CheckboxesField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { NoSandboxAccount } from '../credentials/NoSandboxAccount.tsx';
import { PackageFields, usePackageDefaults } from '../test-packs/PackageFields.tsx';

const CHECK_OPTIONS = CHECKS.map((check) => ({ value: check, label: CHECK_TITLES[check].title }));

function PracticeForm({ onDone }: { onDone(): void }): ReactNode {
  const route = baselineRoutes.create;
  const navigate = useNavigate();
  const form = useApiForm({
    schema: route.body,
    defaults: { ...usePackageDefaults(), testCaseName: 'Practice', practice: true, checks: [] },
    submit: (body) => api(route, { body }),
    onDone({ id }) {
      onDone();
      void navigate({ to: `/portal/practice-runs/${id}`, ignoreBlocker: true });
    },
  });
  return (
    <Form form={form} submitLabel="Start" explain="The practice run was not started">
      <PackageFields customersHint="Your choice decides which test cases the run contains" />
      <CheckboxesField
        name="checks"
        label="Checks"
        description="The run passes only when each of these has passed"
        options={CHECK_OPTIONS}
      />
    </Form>
  );
}

export function StartPracticeButton(): ReactNode {
  const profile = useProfile().data;
  return (
    profile && (
      <DialogButton label="Start a practice run" title="Start a practice run" variant="filled" width="lg">
        {(close) => (profile.nmvs_UserName ? <PracticeForm onDone={close} /> : <NoSandboxAccount />)}
      </DialogButton>
    )
  );
}
