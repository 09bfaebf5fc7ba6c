import type { ReactNode } from 'react';
import { applicationRoutes } from '../../../contract/registration.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { api } from '../../api/client.ts';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { CredentialFields } from '../accounts/CredentialFields.tsx';

const route = applicationRoutes.rejectedApplication;

export type RejectedApplication = RouteAnswer<typeof route> & { password: string };

export function LoadRejectedApplication({ onLoaded }: { onLoaded(earlier: RejectedApplication): void }): ReactNode {
  const form = useApiForm({
    schema: route.body,
    defaults: { email: '', password: '' },
    submit: (body) => api(route, { body }),
    onDone: (earlier, { password }) => onLoaded({ ...earlier, password }),
  });
  return (
    <Panel title="Your account" lead="The form then starts with what you entered last time.">
      <Form
        form={form}
        submitLabel="Continue"
        noPrompt
        aside={<TextLink to="/password-reset">Forgot your password?</TextLink>}
      >
        <CredentialFields />
      </Form>
    </Panel>
  );
}
