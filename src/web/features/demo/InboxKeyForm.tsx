import type { ReactNode } from 'react';
import { z } from 'zod';
import { demoRoutes } from '../../../contract/demo.ts';
import { ApiError } from '../../../contract/errors.ts';
import { api } from '../../api/client.ts';
import { inboxKey } from '../../api/session.ts';
import { Form } from '../../ui/form/Form.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Page } from '../../ui/Page.tsx';

const WRONG_KEY = 'This is not the key of this demo. Copy it again from the terminal.';

export function InboxKeyForm({ onOpened }: { onOpened(): void }): ReactNode {
  const form = useApiForm({
    schema: z.object({
      key: z
        .string()
        .trim()
        .regex(/^[\w-]+$/, WRONG_KEY),
    }),
    defaults: { key: '' },
    async submit({ key }) {
      inboxKey.set({ token: key.trim() });
      await api(demoRoutes.accounts, {}).catch((error: ApiError) => {
        throw error.body.reason === 'key_required'
          ? new ApiError(403, WRONG_KEY, { fields: { key: WRONG_KEY } })
          : error;
      });
    },
    onDone: onOpened,
  });
  return (
    <Page
      width="narrow"
      title="Demo inbox"
      lead="The inbox shows the passwords of the sample accounts. It needs a key, because other machines may be able to reach this demo."
    >
      <div className="panel">
        <Form form={form} submitLabel="Open the inbox" noPrompt>
          <TextField
            name="key"
            label="Inbox key"
            description="The demo printed the key when it started. It is also in demo.json, as inboxKey"
            autoComplete="off"
            required
          />
        </Form>
      </div>
    </Page>
  );
}
