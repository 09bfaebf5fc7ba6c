import { Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { staffRoutes } from '../../../contract/staff.ts';
import { staffSession, useSession } from '../../api/session.ts';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { CredentialFields } from '../accounts/CredentialFields.tsx';
import { GoToDestination } from '../accounts/GoToDestination.tsx';
import { type SignInStep, SignInSteps, startSignIn } from './SignInSteps.tsx';

export function StaffSignInPage(): ReactNode {
  const [step, setStep] = useState<SignInStep>();
  const form = useApiForm({
    schema: staffRoutes.signIn.body,
    defaults: { email: '', password: '' },
    submit: startSignIn,
    onDone: (next) => setStep(next),
  });
  const isSignedIn = useSession(staffSession) !== null;
  if (step) return <SignInSteps step={step} onStep={setStep} />;
  if (isSignedIn) return <GoToDestination fallback="/console" />;
  return (
    <Page
      width="narrow"
      title="Sign in to the console"
      lead={
        <>
          For reviewers and administrators. Suppliers sign in <TextLink to="/login">to the portal</TextLink>.
        </>
      }
    >
      <div className="panel">
        <Form form={form} submitLabel="Sign in" noPrompt>
          <CredentialFields />
        </Form>
      </div>
      <Text size="sm" c="dimmed">
        Forgot your password? An administrator can send you a new link.
      </Text>
    </Page>
  );
}
