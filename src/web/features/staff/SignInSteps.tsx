import { Box, Button, Stack, Text } from '@mantine/core';
import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import type { ApiError } from '../../../contract/errors.ts';
import { type Enrolment, type StaffSession, staffRoutes } from '../../../contract/staff.ts';
import { api } from '../../api/client.ts';
import { staffSession } from '../../api/session.ts';
import { CodeValue } from '../../ui/code.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loading } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { GoToDestination } from '../accounts/GoToDestination.tsx';
import { CodeField } from './CodeField.tsx';
import { RecoveryCodes } from './RecoveryCodes.tsx';

const QrCode = lazy(() => import('./QrCode.tsx'));

type Credentials = { email: string; password: string };

/** The next step after a correct password. */
export type SignInStep = { credentials: Credentials } | { enrolment: Enrolment } | { session: StaffSession };

/** Calling it without a step restarts the sign-in. */
type OnStep = (step?: SignInStep) => void;

export async function startSignIn(credentials: Credentials): Promise<SignInStep> {
  try {
    return { session: await api(staffRoutes.signIn, { body: credentials }) };
  } catch (error) {
    const { reason } = (error as ApiError).body;
    if (reason === 'code_required') return { credentials };
    if (reason !== 'enrolment_required') throw error;
    return { enrolment: await api(staffRoutes.beginEnrolment, { body: credentials }) };
  }
}

function StartAgain({ onStep }: { onStep: OnStep }): ReactNode {
  return (
    <Button variant="default" size="md" onClick={() => onStep()}>
      Start again
    </Button>
  );
}

function CodeStep({ credentials, onStep }: { credentials: Credentials; onStep: OnStep }): ReactNode {
  const route = staffRoutes.signIn;
  const form = useApiForm({
    schema: route.body.pick({ code: true }),
    defaults: { code: '' },
    submit: ({ code }) => api(route, { body: { ...credentials, code } }),
    onDone: (session) => onStep({ session }),
  });
  const { setFocus } = form.fields;
  useEffect(() => setFocus('code'), [setFocus]);
  return (
    <Page width="narrow" title="Enter your code" lead={`You are signing in as ${credentials.email}.`}>
      <div className="panel">
        <Form
          form={form}
          submitLabel="Sign in"
          noPrompt
          aside={<StartAgain onStep={onStep} />}
          explain={({ body, message }) =>
            body.statusCode === 429
              ? { title: message, text: 'You can still sign in with a recovery code, without waiting.' }
              : undefined
          }
        >
          <CodeField />
        </Form>
      </div>
      <Text size="sm" c="dimmed">
        Lost your phone? <TextLink to="/console/authenticator">Set up a new app</TextLink> with a recovery code. If you
        have no recovery code, ask an administrator to reset your account. The operator of the server can also reset it
        with <code>nmvs-portal staff reset</code>.
      </Text>
    </Page>
  );
}

function EnrolStep({
  enrolment: { secret, uri, ticket },
  onStep,
}: {
  enrolment: Enrolment;
  onStep: OnStep;
}): ReactNode {
  const route = staffRoutes.finishEnrolment;
  const form = useApiForm({
    schema: route.body.pick({ code: true }),
    defaults: { code: '' },
    submit: ({ code }) => api(route, { body: { ticket, code } }),
    onDone: (session) => onStep({ session }),
  });
  return (
    <Page
      width="narrow"
      title="Set up your authenticator app"
      lead="The console asks for a code at each sign-in. You can use any app for time-based codes (TOTP)."
    >
      <Stack className="panel">
        <Text>Add an account in the app, and scan this QR code.</Text>
        <Box mih={220}>
          <Suspense fallback={<Loading />}>
            <QrCode text={uri} />
          </Suspense>
        </Box>
        <div>
          <Text size="sm" c="dimmed">
            Or type this key into the app:
          </Text>
          <CodeValue>{secret.replace(/.{4}(?!$)/g, '$& ')}</CodeValue>
        </div>
        <Form form={form} submitLabel="Confirm" noPrompt aside={<StartAgain onStep={onStep} />}>
          <TextField
            name="code"
            label="Code"
            description="The 6 digits that the app now shows"
            autoComplete="one-time-code"
            inputMode="numeric"
            required
          />
        </Form>
      </Stack>
    </Page>
  );
}

function StartSession({ session: { token, email } }: { session: StaffSession }): ReactNode {
  useEffect(() => staffSession.set({ token, email }), [token, email]);
  return <GoToDestination fallback="/console" />;
}

export function SignInSteps({ step, onStep }: { step: SignInStep; onStep: OnStep }): ReactNode {
  if ('credentials' in step) return <CodeStep {...step} onStep={onStep} />;
  if ('enrolment' in step) return <EnrolStep {...step} onStep={onStep} />;
  const { recoveryCodes, ...session } = step.session;
  if (!recoveryCodes) return <StartSession session={session} />;
  return (
    <Page width="narrow" title="Save your recovery codes">
      <div className="panel">
        <RecoveryCodes codes={recoveryCodes} onSaved={() => onStep({ session })} />
      </div>
    </Page>
  );
}
