import type { ReactNode } from 'react';
import type { staffSignInRoutes, supplierSignInRoutes } from '../../../contract/sign-ins.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { DialogButton } from '../../ui/dialogs.tsx';
import { CurrentPasswordField } from '../../ui/form/CurrentPasswordField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';

type Routes = typeof supplierSignInRoutes | typeof staffSignInRoutes;

function EndOthersForm({ route, onDone }: { route: Routes['endOthers']; onDone(): void }): ReactNode {
  const form = useApiForm({
    schema: route.body,
    defaults: { currentPassword: '' },
    submit: (body) => api(route, { body }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="End these sign-ins">
      <CurrentPasswordField isStaff={route.access === 'reviewer'} />
    </Form>
  );
}

export function SignInsPanel({ routes }: { routes: Routes }): ReactNode {
  const query = useApi(routes.list, {});
  const endOthers = query.data?.some(({ current }) => !current) && (
    <DialogButton label="End other sign-ins" title="End your other sign-ins">
      {(close) => <EndOthersForm route={routes.endOthers} onDone={close} />}
    </DialogButton>
  );
  return (
    <Panel
      title="Active sign-ins"
      lead="If you do not recognise a sign-in, change your password. This ends all your other sign-ins."
      actions={endOthers}
    >
      <Loaded query={query}>
        {(signIns) => (
          <DataTable
            label="Active sign-ins"
            compact
            rows={signIns}
            rowKey={(signIn) => signIns.indexOf(signIn)}
            columns={[
              { header: 'Signed in', cell: ({ signedInAt }) => formatDateTime(signedInAt) },
              {
                header: 'Last used',
                cell: ({ current, lastUsedAt }) => (current ? <b>This sign-in</b> : formatDateTime(lastUsedAt)),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
