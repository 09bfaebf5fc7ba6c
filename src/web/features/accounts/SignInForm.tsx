import { Button, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { accountRoutes, MAY_APPLY_AGAIN } from '../../../contract/accounts.ts';
import { confirmationRoutes } from '../../../contract/confirmation.ts';
import type { ApiError } from '../../../contract/errors.ts';
import { api } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { supplierSession } from '../../api/session.ts';
import { telemetry } from '../../api/telemetry.ts';
import { type Explanation, Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { SignInEndedNotice } from '../../ui/SignInEndedNotice.tsx';
import { SupportEmail } from '../site/support-contacts.tsx';
import { CredentialFields } from './CredentialFields.tsx';

type Credentials = { email: string; password: string };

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
          {'\n'}To apply, <TextLink to="/register">register again</TextLink> with this address and password, or{' '}
          {askSupport}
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
        text: 'The national organisation is reviewing it. We will mail you as soon as it has decided.',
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

export function SignInForm(): ReactNode {
  const [failures, setFailures] = useState(0);
  const form = useApiForm({
    schema: accountRoutes.signIn.body,
    defaults: { email: '', password: '' },
    submit: (body) =>
      api(accountRoutes.signIn, { body }).catch((error: ApiError) => {
        setFailures((count) => (error.body.reason === 'pending_approval' ? 0 : count + 1));
        throw error;
      }),
    onDone(session) {
      telemetry.add('sws_login', session.selectedSoftwareCountry);
      supplierSession.set(session);
    },
  });
  return (
    <Form
      form={form}
      submitLabel="Sign in"
      noPrompt
      explain={(failure) => explain(failure, form.fields.getValues(), failures)}
      aside={<TextLink to="/password-reset">Forgot your password?</TextLink>}
    >
      <SignInEndedNotice store={supplierSession} />
      <CredentialFields />
    </Form>
  );
}
