import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { staffRoutes } from '../../../contract/staff.ts';
import { api } from '../../api/client.ts';
import { staffSession, useSession } from '../../api/session.ts';
import { Form } from '../../ui/form/Form.tsx';
import { checkRepeat, NEW_PASSWORD_DEFAULTS, NewPasswordFields } from '../../ui/form/NewPasswordFields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { GoToDestination } from '../accounts/GoToDestination.tsx';
import { CredentialFields } from '../accounts/SignInForm.tsx';

export function StaffSignInPage(): ReactNode {
  const route = staffRoutes.signIn;
  const form = useApiForm({
    schema: route.body,
    defaults: { email: '', password: '' },
    submit: (body) => api(route, { body }),
    onDone: staffSession.set,
  });
  if (useSession(staffSession)) return <GoToDestination fallback="/console" />;
  return (
    <Page
      width="narrow"
      title="Sign in to the console"
      lead={
        <>
          For reviewers and administrators. Suppliers sign in <TextLink to="/login">to the portal</TextLink>.
        </>
      }
    >
      <div className="panel">
        <Form form={form} submitLabel="Sign in" noPrompt>
          <CredentialFields />
        </Form>
      </div>
      <Text size="sm" c="dimmed">
        Forgot your password? An administrator can send you a new link.
      </Text>
    </Page>
  );
}

const EXPIRED = { title: 'This link has expired or was used already', text: 'Ask an administrator for a new one.' };

export function SetPasswordPage(): ReactNode {
  const [{ t: token = 'missing' }] = useSearchParams();
  const route = staffRoutes.setPassword;
  const form = useApiForm({
    schema: route.body.pick({ password: true }),
    defaults: NEW_PASSWORD_DEFAULTS,
    check: checkRepeat,
    submit: ({ password }) => api(route, { body: { token, password } }),
  });
  return (
    <Page width="narrow" title="Choose your password" lead="For your account in the console.">
      {form.done ? (
        <>
          <Notice tone="good">Your password is saved.</Notice>
          <Group>
            <ButtonLink to="/console/login">Sign in</ButtonLink>
          </Group>
        </>
      ) : (
        <div className="panel">
          <Form
            form={form}
            submitLabel="Save the password"
            noPrompt
            explain={({ body }) => (body.reason === 'token_invalid' ? EXPIRED : undefined)}
          >
            <NewPasswordFields label="Password" />
          </Form>
        </div>
      )}
    </Page>
  );
}
