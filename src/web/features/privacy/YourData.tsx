import { Button, Group, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { privacyRoutes } from '../../../contract/privacy.ts';
import { teamRoutes } from '../../../contract/team.ts';
import { api, fetchFile } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { supplierSession } from '../../api/session.ts';
import { type Profile, useMay } from '../../api/use-profile.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { CurrentPasswordField } from '../../ui/form/CurrentPasswordField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { type ApiForm, useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { saveFile } from '../../ui/save-file.ts';
import { ErrorNotice, Notice } from '../../ui/tones.tsx';
import { DeletionForm } from './DeletionForm.tsx';
import { ExportButtons } from './ExportButtons.tsx';

interface Props {
  profile: Profile;
  onDeleted(): void;
}

type DeleteRoute = typeof privacyRoutes.deleteOwn | typeof privacyRoutes.deletePerson;

function useDeletion(route: DeleteRoute, onDeleted: () => void): ApiForm<{ currentPassword: string }> {
  const navigate = useNavigate();
  return useApiForm({
    schema: route.body,
    defaults: { currentPassword: '' },
    submit: (body) => api(route, { body }),
    onDone() {
      onDeleted();
      // Navigate before clearing the session. Otherwise the shell would redirect to the same page without the notice.
      void navigate({ to: '/login', search: { account: 'deleted' }, replace: true, ignoreBlocker: true });
      supplierSession.set(null);
    },
  });
}

function DeleteCompany({ onDeleted, colleagues, close }: Props & { colleagues: number; close(): void }): ReactNode {
  return (
    <DeletionForm
      form={useDeletion(privacyRoutes.deleteOwn, onDeleted)}
      label="Delete the company permanently"
      onCancel={close}
    >
      {colleagues > 0 && (
        <Notice tone="warn">
          This also deletes the accounts of your colleagues ({colleagues}). To go without deleting the company, leave it
          instead.
        </Notice>
      )}
      <CurrentPasswordField />
    </DeletionForm>
  );
}

function Leave({ onDeleted }: Props): ReactNode {
  return (
    <Form form={useDeletion(privacyRoutes.deletePerson, onDeleted)} submitLabel="Leave and delete my account">
      <Text>
        Your account, your sign-ins and the API tokens that you made are deleted permanently. The company keeps its
        sets, baselines and certificates. Your submissions and your support requests for it keep your name.
      </Text>
      <CurrentPasswordField />
    </Form>
  );
}

export function YourData(props: Props): ReactNode {
  const { profile } = props;
  const others = useApi(teamRoutes.list, {}).data?.members.filter(({ id }) => id !== profile.id) ?? [];
  const hasOtherOwner = others.some(({ role }) => role === 'OWNER');
  const ownExport = useMutation({
    mutationFn: async () => saveFile('nmvs-portal-my-data.zip', await fetchFile(privacyRoutes.exportPerson, {})),
  });
  return (
    <>
      <Panel
        title="Your data"
        lead={
          <>
            This is about you as a person, and not about the company.{' '}
            {!hasOtherOwner && others.length > 0 && 'To leave the company, first make a colleague an owner. '}
            <TextLink to="/gdpr">What we store, and for how long</TextLink>
          </>
        }
      >
        <ErrorNotice error={ownExport.error} />
        <Group gap="xs" justify="space-between">
          <Button
            variant="default"
            leftSection={<IconDownload size={16} />}
            onClick={() => ownExport.isPending || ownExport.mutate()}
          >
            Export my own data
          </Button>
          {hasOtherOwner && (
            <DialogButton label="Leave the company" title={`Leave ${profile.companyName}?`} c="var(--bad)">
              {() => <Leave {...props} />}
            </DialogButton>
          )}
        </Group>
      </Panel>
      {useMay(privacyRoutes.exportOwn) && (
        <Panel
          title="The company’s data"
          lead="The export is a ZIP file with all the data that we store about your company (as JSON) and the files that were uploaded. Exporting a long call log takes a few minutes."
        >
          <ExportButtons fetchExport={(log) => fetchFile(privacyRoutes.exportOwn, { query: { log } })}>
            <DialogButton label="Delete the company" title={`Delete ${profile.companyName}?`} width="lg" c="var(--bad)">
              {(close) => <DeleteCompany {...props} colleagues={others.length} close={close} />}
            </DialogButton>
          </ExportButtons>
        </Panel>
      )}
    </>
  );
}
