import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { staffRoutes } from '../../../contract/staff.ts';
import { staffSession } from '../../api/session.ts';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { SignInEndedNotice } from '../../ui/SignInEndedNotice.tsx';
import { CredentialFields } from '../accounts/CredentialFields.tsx';
import { type OnStep, startSignIn } from '../second-factor/use-sign-in-step.ts';
import { STAFF_SIGN_IN } from './staff-sign-in.tsx';

/** The first step of a sign-in to the console. */
export function StaffPasswordForm({ onStep }: { onStep: OnStep }): ReactNode {
  const form = useApiForm({
    schema: staffRoutes.signIn.body,
    defaults: { email: '', password: '' },
    submit: (credentials) => startSignIn(STAFF_SIGN_IN, credentials),
    onDone: (next) => onStep(next),
  });
  return (
    <Stack>
      <Form form={form} submitLabel="Sign in" noPrompt>
        <SignInEndedNotice store={staffSession} />
        <CredentialFields />
      </Form>
      <Text size="sm" c="dimmed">
        Forgot your password? An administrator can send you a new link.
      </Text>
    </Stack>
  );
}
