import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { accountRoutes } from '../../../contract/accounts.ts';
import type { ApiError } from '../../../contract/errors.ts';
import { newPassword } from '../../../contract/fields.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { supplierSession } from '../../api/session.ts';
import { useCaptcha } from '../../ui/form/captcha.tsx';
import { type Explanation, Form } from '../../ui/form/Form.tsx';
import { checkRepeat, NEW_PASSWORD_DEFAULTS, NewPasswordFields } from '../../ui/form/NewPasswordFields.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loading } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { SupportEmail } from '../site/support-contacts.tsx';

const NO_ACCOUNT: Explanation = {
  title: 'We could not find your account',
  text: (
    <>
      Check the address, <TextLink to="/register">register again</TextLink>, or contact the help desk. <SupportEmail />
    </>
  ),
};

function explainRequest({ body, message }: ApiError): Explanation {
  return body.reason === 'account_not_existed'
    ? NO_ACCOUNT
    : { title: 'We are sorry. Something went wrong.', text: message };
}

function explainReset({ body, message }: ApiError): Explanation {
  switch (body.reason) {
    case 'token_invalid':
      return {
        title: 'Your password reset link has expired',
        text: (
          <>
            A link is valid for one hour and can be used only once.{' '}
            <TextLink to="/password-reset">Request a new link</TextLink>.
          </>
        ),
      };
    case 'account_not_existed':
      return NO_ACCOUNT;
    case 'password_policy':
      return { title: 'Please create a stronger password', text: body.fields?.password };
    default:
      return { title: 'There was an issue resetting your password', text: `${message} Please try again later.` };
  }
}

/** This browser may be signed in to another account. Only the server can tell, and its 401 removes the session. */
function dropEndedSession(): void {
  if (supplierSession.get()) api(accountRoutes.profile, { query: {} }).catch(() => {});
}

function RequestLink(): ReactNode {
  const captcha = useCaptcha();
  const route = accountRoutes.forgotPassword;
  const form = useApiForm({
    schema: route.body,
    defaults: { email: '' },
    submit: (body) => captcha.guard((token) => api(route, { body }, token)),
  });
  if (form.done)
    return (
      <Notice tone="good" title="Check your inbox">
        We have mailed you a link. It is valid for one hour and can be used only once.
      </Notice>
    );
  return (
    <Form
      form={form}
      submitLabel={form.failure ? 'Try again' : 'Mail me a link'}
      explain={explainRequest}
      noPrompt
      aside={<TextLink to="/login">Back to sign-in</TextLink>}
    >
      <TextField name="email" label="E-mail address" autoComplete="username" inputMode="email" required />
      {captcha.widget}
    </Form>
  );
}

function ChoosePassword({ token }: { token: string }): ReactNode {
  const check = useApi(
    accountRoutes.verifyResetToken,
    { query: { t: token } },
    { staleTime: Number.POSITIVE_INFINITY, gcTime: 0 },
  );
  const form = useApiForm({
    schema: z.object({ password: newPassword }),
    defaults: NEW_PASSWORD_DEFAULTS,
    check: checkRepeat,
    submit: ({ password }) => api(accountRoutes.resetPassword, { body: { token, password } }),
    onDone: dropEndedSession,
  });
  if (form.done) {
    return (
      <>
        <Notice tone="good" title="Your password has been changed">
          You were signed out everywhere.
        </Notice>
        <Group mt="md">
          <ButtonLink to="/login">Sign in</ButtonLink>
        </Group>
      </>
    );
  }
  if (check.isPending) return <Loading />;
  if (check.error) {
    const { title, text } = explainReset(check.error);
    return (
      <Notice tone="bad" title={title}>
        {text}
      </Notice>
    );
  }
  return (
    <Form form={form} submitLabel="Save the new password" explain={explainReset} noPrompt>
      <NewPasswordFields label="New password" />
    </Form>
  );
}

export function PasswordResetPage(): ReactNode {
  const [{ t }] = useSearchParams();
  return (
    <Page
      width="narrow"
      title={t ? 'Choose a new password' : 'Forgot your password?'}
      lead={!t && 'Enter the address that you sign in with, and we will mail you a link.'}
    >
      <div className="panel">{t ? <ChoosePassword token={t} /> : <RequestLink />}</div>
    </Page>
  );
}
