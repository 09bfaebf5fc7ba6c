import { type ReactNode, useState } from 'react';
import { staffRoutes } from '../../../contract/staff.ts';
import { api } from '../../api/client.ts';
import { staffSession } from '../../api/session.ts';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { CredentialFields } from '../accounts/CredentialFields.tsx';
import { CodeField } from './CodeField.tsx';
import { type SignInStep, SignInSteps } from './SignInSteps.tsx';

/**
 * This page needs no session, because it is also for staff who have lost their app, and because it ends all their
 * sessions.
 */
export function NewAuthenticatorPage(): ReactNode {
  const route = staffRoutes.beginEnrolment;
  const [step, setStep] = useState<SignInStep>();
  const form = useApiForm({
    schema: route.body,
    defaults: { email: staffSession.get()?.email ?? '', password: '', code: '' },
    submit: (body) => api(route, { body }),
    onDone: (enrolment) => setStep({ enrolment }),
    clearWhenDone: true,
  });
  if (step) return <SignInSteps step={step} onStep={setStep} />;
  return (
    <Page
      width="narrow"
      title="Move to a new authenticator app"
      lead="First confirm your identity. Your current app works until you have confirmed the new one."
    >
      <div className="panel">
        <Form form={form} submitLabel="Continue" noPrompt aside={<TextLink to="/console/account">Cancel</TextLink>}>
          <CredentialFields />
          <CodeField />
        </Form>
      </div>
    </Page>
  );
}
