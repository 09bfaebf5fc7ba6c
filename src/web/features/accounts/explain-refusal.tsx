import { Button, Stack } from '@mantine/core';
import { lazy, type ReactNode, Suspense } from 'react';
import { DECISION_IS_FINAL, MAY_APPLY_AGAIN } from '../../../contract/accounts.ts';
import { confirmationRoutes } from '../../../contract/confirmation.ts';
import type { ApiError } from '../../../contract/errors.ts';
import { useAction } from '../../api/queries.ts';
import type { Explanation } from '../../ui/form/Form.tsx';
import { TextLink } from '../../ui/links.tsx';
import type { Credentials } from '../second-factor/use-sign-in-step.ts';
import { SupportEmail } from '../site/support-contacts.tsx';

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

/** Says why a sign-in was refused, and what the person can do. `failures` counts the refusals in a row. */
export function explainRefusal(
  failure: ApiError,
  sent: Credentials,
  { failures, onWithdrawn }: { failures: number; onWithdrawn(): void },
): Explanation | undefined {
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
