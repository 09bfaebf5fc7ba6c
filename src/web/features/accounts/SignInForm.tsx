import { Button, Stack } from '@mantine/core';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { credentials, DECISION_IS_FINAL, MAY_APPLY_AGAIN } from '../../../contract/accounts.ts';
import { confirmationRoutes } from '../../../contract/confirmation.ts';
import type { ApiError } from '../../../contract/errors.ts';
import { useAction } from '../../api/queries.ts';
import { supplierSession } from '../../api/session.ts';
import { type Explanation, Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loading } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { SignInEndedNotice } from '../../ui/SignInEndedNotice.tsx';
import { type Credentials, type OnStep, startSignIn, useSignInStep } from '../second-factor/use-sign-in-step.ts';
import { SupportEmail } from '../site/support-contacts.tsx';
import { CredentialFields } from './CredentialFields.tsx';
import { SUPPLIER_SIGN_IN } from './supplier-sign-in.ts';

const LaterSignInSteps = lazy(() => import('./LaterSignInSteps.tsx'));
const WithdrawButton = lazy(() => import('./WithdrawButton.tsx'));

const FAILURES_BEFORE_HINT = 3;

function ResendLink({ credentials }: { credentials: Credentials }): ReactNode {
  const { mutate, isPending, isSuccess, error } = useAction(confirmationRoutes.resendConfirmation);
  return (
    <Stack align="flex-start" gap="xs">
      {isSuccess
        ? 'We have sent you a new link.'
        : (error?.message ?? 'Open the link in the mail that we sent when you registered.')}
      {!isSuccess && (
        <Button variant="default" size="xs" loading={isPending} onClick={() => mutate({ body: credentials })}>
          Send the link again
        </Button>
      )}
    </Stack>
  );
}

function explain({ body, message }: ApiError, credentials: Credentials, failures: number): Explanation | undefined {
  const askSupport = (
    <>
      contact support. <SupportEmail />
    </>
  );
  function rejected(reason?: string): Explanation {
    if (!message.endsWith(MAY_APPLY_AGAIN))
      return {
        title: 'Your registration was rejected permanently',
        text: (
          <>
            {message}
            {'\n'}If you think this is a mistake, {askSupport}
          </>
        ),
      };
    return {
      title: `Your registration was rejected${reason ? `: ${reason}` : ''}`,
      text: (
        <>
          {message}
          {'\n'}To apply,{' '}
          <TextLink to="/register" search={{ again: 'true' }}>
            register again
          </TextLink>{' '}
          with this address and password, or {askSupport}
        </>
      ),
    };
  }
  switch (body?.reason) {
    case 'login_failure':
      return {
        title: message,
        text: failures >= FAILURES_BEFORE_HINT && (
          <>
            Have you forgotten your password? <TextLink to="/password-reset">Reset your password</TextLink>.
          </>
        ),
      };
    case 'pending_confirmation':
      return { title: 'Please confirm your email', text: <ResendLink credentials={credentials} /> };
    case 'pending_fetch':
      return {
        title: 'Your registration is being recorded',
        text: 'Your address is confirmed. The review starts when the registration has been recorded. We will mail you the decision.',
      };
    case 'pending_approval':
      return {
        title: 'Your registration is still being processed',
        text: 'The national organisation is reviewing it. We will mail you as soon as it has decided. If it has a question first, its mail has a link where you can answer.',
      };
    case 'inactive_sws':
      return { title: 'This account has been deactivated', text: <>To have it activated again, {askSupport}</> };
    case 'insufficient_info':
      return rejected('more information is needed');
    case 'multi_accounts':
      return rejected('your company already has an account');
    case 'general_rejection':
      return rejected();
    default:
      return undefined;
  }
}

function mayWithdraw({ body, message }: ApiError): boolean {
  return (
    Boolean(body?.reason?.startsWith('pending_')) ||
    (message.endsWith(MAY_APPLY_AGAIN) && !message.includes(DECISION_IS_FINAL))
  );
}

function PasswordForm({ onStep, onWithdrawn }: { onStep: OnStep; onWithdrawn(): void }): ReactNode {
  const [failures, setFailures] = useState(0);
  // The fields may have been changed since the refusal.
  const [sent, setSent] = useState<Credentials>({ email: '', password: '' });
  const form = useApiForm({
    schema: credentials,
    defaults: { email: '', password: '' },
    submit: (body) =>
      startSignIn(SUPPLIER_SIGN_IN, body).catch((error: ApiError) => {
        setSent(body);
        setFailures((count) => (error.body.reason === 'pending_approval' ? 0 : count + 1));
        throw error;
      }),
    onDone: (next) => onStep(next),
  });
  function explainWithWayOut(failure: ApiError): Explanation | undefined {
    const explanation = explain(failure, sent, failures);
    if (!explanation || !mayWithdraw(failure)) return explanation;
    const text = (
      <>
        {explanation.text}
        <Suspense>
          <WithdrawButton credentials={sent} onDone={onWithdrawn} />
        </Suspense>
      </>
    );
    return { ...explanation, text };
  }
  return (
    <Form
      form={form}
      submitLabel="Sign in"
      noPrompt
      explain={explainWithWayOut}
      aside={<TextLink to="/password-reset">Forgot your password?</TextLink>}
    >
      <SignInEndedNotice store={supplierSession} />
      <CredentialFields />
    </Form>
  );
}

export function SignInForm(): ReactNode {
  const { step, onStep } = useSignInStep(SUPPLIER_SIGN_IN);
  const [withdrawals, setWithdrawals] = useState(0);
  if (!step)
    return <PasswordForm key={withdrawals} onStep={onStep} onWithdrawn={() => setWithdrawals(withdrawals + 1)} />;
  return (
    <Suspense fallback={<Loading />}>
      <LaterSignInSteps step={step} onStep={onStep} />
    </Suspense>
  );
}
