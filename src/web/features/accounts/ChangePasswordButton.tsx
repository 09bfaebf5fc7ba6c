import type { ReactNode } from 'react';
import type { accountRoutes } from '../../../contract/accounts.ts';
import type { staffRoutes } from '../../../contract/staff.ts';
import { api } from '../../api/client.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { CurrentPasswordField } from '../../ui/form/CurrentPasswordField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { checkRepeat, NEW_PASSWORD_DEFAULTS, NewPasswordFields } from '../../ui/form/NewPasswordFields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Notice } from '../../ui/tones.tsx';

interface Props {
  route: typeof accountRoutes.changePassword | typeof staffRoutes.changePassword;
  /** Further fields that the route asks for. */
  children?: ReactNode;
}

function PasswordForm({ route, children }: Props): ReactNode {
  const form = useApiForm({
    schema: route.body,
    defaults: { currentPassword: '', ...NEW_PASSWORD_DEFAULTS },
    check: checkRepeat,
    submit: (body) => api(route, { body }),
  });
  if (form.done)
    return (
      <Notice tone="good" title="Your password has been changed" announce>
        You have been signed out everywhere else.
      </Notice>
    );
  return (
    <Form form={form} submitLabel="Save the new password">
      <CurrentPasswordField isStaff={route.access === 'reviewer'} />
      <NewPasswordFields label="New password" />
      {children}
    </Form>
  );
}

export function ChangePasswordButton(props: Props): ReactNode {
  return (
    <DialogButton label="Change password" title="Change your password" width="lg">
      {() => <PasswordForm {...props} />}
    </DialogButton>
  );
}
