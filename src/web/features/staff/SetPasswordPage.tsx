import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { siteRoutes } from '../../../contract/site.ts';
import { staffRoutes } from '../../../contract/staff.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Form } from '../../ui/form/Form.tsx';
import { checkRepeat, NEW_PASSWORD_DEFAULTS, NewPasswordFields } from '../../ui/form/NewPasswordFields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { GoToDestination } from '../accounts/GoToDestination.tsx';
import { SignInSteps } from '../second-factor/SignInSteps.tsx';
import { StepPage } from '../second-factor/StepPage.tsx';
import { useKeptOverReload } from '../second-factor/use-kept-over-reload.ts';
import { startSignIn, useSignInStep } from '../second-factor/use-sign-in-step.ts';
import { STAFF_SIGN_IN } from './staff-sign-in.tsx';

const EXPIRED = {
  title: 'This link has expired or has already been used',
  text: (
    <>
      If you have already chosen your password, <TextLink to="/console/login">sign in</TextLink>. Otherwise, ask an
      administrator for a new link.
    </>
  ),
};

export function SetPasswordPage(): ReactNode {
  const [{ t: token = 'missing' }] = useSearchParams();
  const route = staffRoutes.setPassword;
  const isDemo = useApi(siteRoutes.about, {}).data?.demo;
  const { step, onStep, isFinished } = useSignInStep(STAFF_SIGN_IN);
  const [{ isInvitationUsed }, keep] = useKeptOverReload();
  const form = useApiForm({
    schema: route.body.pick({ password: true }),
    defaults: NEW_PASSWORD_DEFAULTS,
    check: checkRepeat,
    async submit({ password }) {
      const { email } = await api(route, { body: { token, password } });
      // The link cannot be used again. If this sign-in fails, the sign-in page leads to the same step.
      return isDemo ? undefined : startSignIn(STAFF_SIGN_IN, { email, password }).catch(() => undefined);
    },
    onDone(next) {
      keep({ isInvitationUsed: true });
      onStep(next);
    },
  });
  if (isFinished) return <GoToDestination fallback="/console" />;
  if (step) return <SignInSteps kind={STAFF_SIGN_IN} step={step} onStep={onStep} frame={StepPage} />;
  return (
    <StepPage title="Choose your password" lead="This password is for your account in the console.">
      {isInvitationUsed ? (
        <>
          <Notice tone="good">Your password is saved.</Notice>
          <Group>
            <ButtonLink to="/console/login">Sign in</ButtonLink>
          </Group>
        </>
      ) : (
        <Form
          form={form}
          submitLabel="Save the password"
          noPrompt
          explain={({ body }) => (body.reason === 'token_invalid' ? EXPIRED : undefined)}
        >
          <NewPasswordFields label="Password" />
        </Form>
      )}
    </StepPage>
  );
}
