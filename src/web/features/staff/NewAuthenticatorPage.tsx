import type { ReactNode } from 'react';
import { staffRoutes } from '../../../contract/staff.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { staffSession, useSession } from '../../api/session.ts';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { CredentialFields } from '../accounts/CredentialFields.tsx';
import { GoToDestination } from '../accounts/GoToDestination.tsx';
import { CodeField } from './CodeField.tsx';
import { SignInSteps } from './SignInSteps.tsx';
import { StepPage } from './StepPage.tsx';
import { type OnStep, useSignInStep } from './use-sign-in-step.ts';

function IdentityForm({ onStep }: { onStep: OnStep }): ReactNode {
  const route = staffRoutes.beginEnrolment;
  const me = useApi(staffRoutes.me, {}, { enabled: useSession(staffSession) !== null }).data;
  const form = useApiForm({
    schema: route.body,
    defaults: { email: me?.email ?? '', password: '', code: '' },
    submit: (body) => api(route, { body }),
    onDone: (enrolment) => onStep({ enrolment }),
  });
  return (
    <Form form={form} submitLabel="Continue" noPrompt aside={<TextLink to="/console/account">Cancel</TextLink>}>
      <CredentialFields />
      <CodeField />
    </Form>
  );
}

/**
 * This page needs no session, because it is also for staff who have lost their app, and because it ends all their
 * sessions.
 */
export function NewAuthenticatorPage(): ReactNode {
  const { step, onStep, isFinished } = useSignInStep();
  if (isFinished) return <GoToDestination fallback="/console" />;
  if (step) return <SignInSteps step={step} onStep={onStep} frame={StepPage} />;
  return (
    <StepPage
      title="Move to a new authenticator app"
      lead="First confirm your identity. Your current app works until you have confirmed the new one."
    >
      <IdentityForm onStep={onStep} />
    </StepPage>
  );
}
