import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { sandboxUserRoutes } from '../../../contract/sandbox-users.ts';
import { api } from '../../api/client.ts';
import { useMay } from '../../api/use-profile.ts';
import type { SandboxUser } from '../../api/use-sandbox-users.ts';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { ButtonLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { UserDetails } from '../credentials/UserDetails.tsx';
import { DownloadStep } from '../credentials/UsernameFlow.tsx';

function RenameForm({ user: { userId, name }, onDone }: { user: SandboxUser; onDone(): void }): ReactNode {
  const route = sandboxUserRoutes.change;
  const form = useApiForm({
    schema: sandboxUserRoutes.create.body.pick({ name: true }),
    defaults: { name },
    submit: (body) => api(route, { params: { userId }, body }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Save the name">
      <TextField name="name" label="Name" description="The user ID does not change" required />
    </Form>
  );
}

export function UserPanel({ user, onDeleted }: { user: SandboxUser; onDeleted(): void }): ReactNode {
  const { userId, name } = user;
  const mayChange = useMay(sandboxUserRoutes.change);
  return (
    <Panel
      title={name}
      lead={user.isFirst && 'This is your company’s first user. It cannot be deleted.'}
      actions={
        mayChange && (
          <>
            <DialogButton label="Rename" title={`Rename ${name}`}>
              {(close) => <RenameForm user={user} onDone={close} />}
            </DialogButton>
            {!user.isFirst && (
              <ConfirmButton
                label="Delete"
                title={`Delete ${name}?`}
                consequence={`The password and certificate of ${userId} stop working immediately. Its calls stay in the log. No other user can undo its changes to packs.`}
                action={() => api(sandboxUserRoutes.remove, { params: { userId } }).then(onDeleted)}
              />
            )}
          </>
        )
      }
    >
      {mayChange && user.tanUnused && <DownloadStep userId={userId} />}
      <UserDetails user={user} />
      <Group gap="xs" className="ruled">
        <ButtonLink variant="default" to="/portal/testing" search={{ view: 'calls', user: userId }}>
          Show its calls
        </ButtonLink>
        {mayChange && (
          <ButtonLink variant="default" to="/portal/sandbox" search={{ user: userId }}>
            Simulate failures for it
          </ButtonLink>
        )}
      </Group>
    </Panel>
  );
}
