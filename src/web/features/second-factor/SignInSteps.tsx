import { Box, Button, Text } from '@mantine/core';
import { type ComponentType, lazy, type ReactNode, Suspense, useEffect } from 'react';
import { credentialsWithCode, type Enrolment, firstCode } from '../../../contract/second-factor.ts';
import { CodeValue } from '../../ui/code.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loading } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { CodeField } from './CodeField.tsx';
import { RecoveryCodes } from './RecoveryCodes.tsx';
import type { Credentials, OnStep, SignInKind, SignInStep } from './use-sign-in-step.ts';

const QrCode = lazy(() => import('./QrCode.tsx'));

export interface StepFrameProps {
  title: string;
  lead?: ReactNode;
  children: ReactNode;
}

interface StepProps {
  kind: SignInKind;
  onStep: OnStep;
  /** Shows the step's heading: as a page, or as a part of one. */
  frame: ComponentType<StepFrameProps>;
}

function StartAgain({ onStep }: { onStep: OnStep }): ReactNode {
  return (
    <Button variant="default" size="md" onClick={() => onStep()}>
      Start again
    </Button>
  );
}

function CodeStep({ kind, credentials, onStep, frame: Frame }: StepProps & { credentials: Credentials }): ReactNode {
  const form = useApiForm({
    schema: credentialsWithCode.pick({ code: true }),
    defaults: { code: '' },
    submit: ({ code }) => kind.signIn({ ...credentials, code }),
    onDone: (session) => onStep({ session }),
  });
  const { setFocus } = form.fields;
  useEffect(() => setFocus('code'), [setFocus]);
  return (
    <Frame title="Enter your code" lead={`You are signing in as ${credentials.email}.`}>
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
      <Text size="sm" c="dimmed">
        Lost your phone? <TextLink to={kind.newAppPath}>Set up a new app</TextLink> with a recovery code. If you have no
        recovery code, {kind.lastResort}
      </Text>
    </Frame>
  );
}

function EnrolStep({
  kind,
  enrolment: { secret, uri, ticket },
  onStep,
  frame: Frame,
}: StepProps & { enrolment: Enrolment }): ReactNode {
  const form = useApiForm({
    schema: firstCode.pick({ code: true }),
    defaults: { code: '' },
    submit: ({ code }) => kind.finishEnrolment({ ticket, code }),
    onDone: (session) => onStep({ session }),
  });
  return (
    <Frame
      title="Set up your authenticator app"
      lead="Your account then asks for a code at each sign-in. You can use any app for time-based codes (TOTP)."
    >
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
    </Frame>
  );
}

export function SignInSteps({ step, ...props }: StepProps & { step: SignInStep }): ReactNode {
  if ('credentials' in step) return <CodeStep {...step} {...props} />;
  if ('enrolment' in step) return <EnrolStep {...step} {...props} />;
  const { frame: Frame, onStep } = props;
  const { recoveryCodes = [], ...session } = step.session;
  return (
    <Frame title="Save your recovery codes">
      <RecoveryCodes codes={recoveryCodes} onSaved={() => onStep({ session })} />
    </Frame>
  );
}
