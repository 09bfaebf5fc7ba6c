import { type ReactNode, useState } from 'react';
import { z } from 'zod';
import { sandboxUserRoutes } from '../../../contract/sandbox-users.ts';
import { CERTIFICATE_LIFETIME } from '../../../domain/admission.ts';
import { ROLES } from '../../../domain/operations.ts';
import { DAY, HOUR, MINUTE } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { RadioField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { plainOptions } from '../../ui/form/options.ts';
import { CountField, TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { ROLE_LABELS } from '../credentials/UserDetails.tsx';
import { NewUserCredentials } from './NewUserCredentials.tsx';
import type { NewUser } from './user-files.ts';

const UNLIMITED = 'No limit';
const LIFETIMES: Record<string, number | undefined> = {
  [UNLIMITED]: undefined,
  '2 hours': (2 * HOUR) / MINUTE,
  '1 day': DAY / MINUTE,
  '7 days': (7 * DAY) / MINUTE,
  '30 days': (30 * DAY) / MINUTE,
};

const FULL_DAYS = CERTIFICATE_LIFETIME / DAY;

const route = sandboxUserRoutes.create;
const schema = z.object({
  name: route.body.shape.name,
  role: z.enum(ROLES),
  lifetime: z.string(),
  certificateDays: z.int().min(1).max(FULL_DAYS),
});

function NewUserForm({ close }: { close(): void }): ReactNode {
  const [user, setUser] = useState<NewUser>();
  const form = useApiForm({
    schema,
    defaults: { name: '', role: 'ALL', lifetime: UNLIMITED, certificateDays: FULL_DAYS } as z.input<typeof schema>,
    submit: ({ lifetime, ...body }) => api(route, { body: { ...body, ttlMinutes: LIFETIMES[lifetime] } }),
    onDone: setUser,
  });
  if (user) return <NewUserCredentials user={user} onStored={close} />;
  return (
    <Form form={form} submitLabel="Create the user">
      <TextField name="name" label="Name" description="Who or what will use it, such as Second pharmacy" required />
      <RadioField
        name="role"
        label="Role"
        description="Choose a limited role to test which operations your customers may not use"
        options={ROLE_LABELS}
      />
      <RadioField
        name="lifetime"
        label="Lifetime"
        description="After this time the user is deleted. Its calls stay in the log"
        options={plainOptions(Object.keys(LIFETIMES))}
      />
      <CountField
        name="certificateDays"
        label="Days until the certificate expires"
        description={`1 to ${FULL_DAYS}. Enter 30 to test whether your software renews it in time`}
      />
    </Form>
  );
}

export function NewUserButton(): ReactNode {
  return (
    <DialogButton label="New sandbox user" title="New sandbox user" variant="filled" width="xl">
      {(close) => <NewUserForm close={close} />}
    </DialogButton>
  );
}
