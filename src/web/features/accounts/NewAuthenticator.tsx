import type { ReactNode } from 'react';
import { credentialsWithCode } from '../../../contract/second-factor.ts';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { CodeField } from '../second-factor/CodeField.tsx';
import { SignInSteps } from '../second-factor/SignInSteps.tsx';
import { StepPage } from '../second-factor/StepPage.tsx';
import { type OnStep, type SignInKind, useSignInStep } from '../second-factor/use-sign-in-step.ts';
import { CredentialFields } from './CredentialFields.tsx';
import { GoToDestination } from './GoToDestination.tsx';

interface Props {
  kind: SignInKind;
  /** Known only while the person is signed in. */
  account: { email: string; hasAuthenticator: boolean } | undefined;
  accountPath: string;
  homePath: string;
}

function IdentityForm({ kind, account, accountPath, onStep }: Props & { onStep: OnStep }): ReactNode {
  const form = useApiForm({
    schema: credentialsWithCode,
    defaults: { email: account?.email ?? '', password: '', code: '' },
    submit: kind.beginEnrolment,
    onDone: (enrolment) => onStep({ enrolment }),
  });
  return (
    <Form form={form} submitLabel="Continue" noPrompt aside={<TextLink to={accountPath}>Cancel</TextLink>}>
      <CredentialFields />
      {account?.hasAuthenticator !== false && <CodeField />}
    </Form>
  );
}

/** This page needs no session, because it is also for people who have lost their app, and because it ends all their sessions. */
export function NewAuthenticator(props: Props): ReactNode {
  const { kind, account, homePath } = props;
  const { step, onStep, isFinished } = useSignInStep(kind);
  if (isFinished) return <GoToDestination fallback={homePath} />;
  if (step) return <SignInSteps kind={kind} step={step} onStep={onStep} frame={StepPage} />;
  const heading =
    account?.hasAuthenticator === false
      ? {
          title: 'Turn on a second factor',
          lead: 'First confirm your identity. You need an authenticator app, for example on your phone.',
        }
      : {
          title: 'Move to a new authenticator app',
          lead: 'First confirm your identity. Your current app works until you have confirmed the new one.',
        };
  return (
    <StepPage {...heading}>
      <IdentityForm {...props} onStep={onStep} />
    </StepPage>
  );
}
