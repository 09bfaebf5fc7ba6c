import { Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { z } from 'zod';
import { checkRoutes } from '../../../contract/checks.ts';
import { sandboxUserRoutes } from '../../../contract/sandbox-users.ts';
import { DAY, MINUTE } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { type SandboxUser, userOptions } from '../../api/use-sandbox-users.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { SelectField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { ErrorNotice, Notice } from '../../ui/tones.tsx';
import { NewUserCredentials } from '../sandbox-users/NewUserCredentials.tsx';

/** No answer tells software that its certificate ends soon. It reads that from the file, so the file must say so. */
const OWN_USER = { name: 'Credentials check', ttlMinutes: (7 * DAY) / MINUTE, certificateDays: 30 };

const schema = z.object({ userId: z.string().min(1, 'Choose a sandbox user.') });

function NewCheckUser({ onCreated, close }: { onCreated(userId: string): void; close(): void }): ReactNode {
  const create = useAction(sandboxUserRoutes.create);
  if (create.data) return <NewUserCredentials user={create.data} onStored={close} />;
  return (
    <Stack>
      <ErrorNotice error={create.error} />
      <Text>
        The user is deleted after 7 days, and its calls stay in the log. Its certificate ends in{' '}
        {OWN_USER.certificateDays} days, so your software can see from the file that it must renew it.
      </Text>
      <Group>
        <Button
          loading={create.isPending}
          onClick={() => create.mutate({ body: OWN_USER }, { onSuccess: ({ userId }) => onCreated(userId) })}
        >
          Create the user
        </Button>
      </Group>
    </Stack>
  );
}

export function CredentialsStart({ packageId, users }: { packageId: string; users: SandboxUser[] }): ReactNode {
  const [createdId, setCreatedId] = useState<string>();
  const form = useApiForm({
    schema,
    defaults: { userId: '' },
    submit: ({ userId }) => api(checkRoutes.startCredentials, { body: { packageId, userId } }),
  });
  function choose(userId: string): void {
    setCreatedId(userId);
    form.fields.setValue('userId', userId, { shouldValidate: true });
  }
  return (
    <>
      <Notice tone="warn" title="The user’s password and certificate will change">
        Your software replaces both during this check. Any colleague or pipeline that has the old ones can then no
        longer connect, so it is best to create a user just for this check.
      </Notice>
      <Group>
        <DialogButton label="Create a user for this check" title="A user for the Credentials check" width="xl">
          {(close) => <NewCheckUser onCreated={choose} close={close} />}
        </DialogButton>
      </Group>
      <Form form={form} submitLabel="Start the check" noPrompt>
        <SelectField
          name="userId"
          label="Sandbox user"
          description="Set up your software with this user, and then start the check"
          options={userOptions(users, createdId)}
          required
        />
      </Form>
    </>
  );
}
