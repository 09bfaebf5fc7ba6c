import { Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { apiTokenRoutes } from '../../../contract/api-tokens.ts';
import { formatDate, formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { useMay } from '../../api/use-profile.ts';
import { CodeBlock } from '../../ui/code.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { ShownOnce } from '../../ui/ShownOnce.tsx';
import { Notice } from '../../ui/tones.tsx';

function TokenForm({ onStored }: { onStored(): void }): ReactNode {
  const [token, setToken] = useState<string>();
  const route = apiTokenRoutes.create;
  const form = useApiForm({
    schema: route.body,
    defaults: { name: '' },
    submit: (body) => api(route, { body }),
    onDone: (made) => setToken(made.token),
  });
  if (token)
    return (
      <Stack>
        <Notice tone="warn" announce>
          Copy it now. It is not shown again.
        </Notice>
        <CodeBlock title="NMVS_PORTAL_TOKEN" text={token} />
        <Group>
          <Button onClick={onStored}>I have stored it</Button>
        </Group>
        <ShownOnce />
      </Stack>
    );
  return (
    <Form form={form} submitLabel="Create the token">
      <TextField name="name" label="Name" description="Where it will be used, such as Nightly build" required />
    </Form>
  );
}

export function ApiTokens(): ReactNode {
  const mayChange = useMay(apiTokenRoutes.create);
  return (
    <Panel
      title="API tokens"
      lead={
        <>
          For build pipelines and the{' '}
          <TextLink to="/portal/sandbox" search={{ view: 'pipeline' }}>
            pipeline tools
          </TextLink>
          . A token gives access only to your company’s packs, logs, baselines, sandbox users and conditions. It ends
          when the person who made it leaves or becomes a viewer.
        </>
      }
      actions={
        mayChange && (
          <DialogButton label="New API token" title="New API token">
            {(close) => <TokenForm onStored={close} />}
          </DialogButton>
        )
      }
    >
      <Loaded query={useApi(apiTokenRoutes.list, {})}>
        {(tokens) =>
          tokens.length === 0 ? (
            <Text size="sm" c="dimmed">
              Your company has no API tokens.
            </Text>
          ) : (
            <DataTable
              label="API tokens"
              rows={tokens}
              rowKey={({ id }) => id}
              columns={[
                { header: 'Name', cell: ({ name }) => name },
                { header: 'Made by', cell: ({ createdBy }) => createdBy },
                { header: 'Country', fit: true, cell: ({ country }) => country },
                { header: 'Created', fit: true, cell: ({ createdAt }) => formatDate(createdAt) },
                {
                  header: 'Last used',
                  fit: true,
                  cell: ({ lastUsedAt }) => (lastUsedAt ? formatDateTime(lastUsedAt) : 'Never'),
                },
                {
                  header: 'Action',
                  hidden: !mayChange,
                  fit: true,
                  cell: ({ id, name }) => (
                    <ConfirmButton
                      label="Revoke"
                      aria-label={`Revoke ${name}`}
                      size="compact-sm"
                      title={`Revoke ${name}?`}
                      consequence="Every program that uses this token loses access immediately."
                      action={() => api(apiTokenRoutes.revoke, { params: { id } })}
                    />
                  ),
                },
              ]}
            />
          )
        }
      </Loaded>
    </Panel>
  );
}
