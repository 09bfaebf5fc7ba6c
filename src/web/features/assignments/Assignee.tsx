import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { assignmentRoutes, type Colleague } from '../../../contract/assignments.ts';
import { staffRoutes } from '../../../contract/staff.ts';
import { api } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { SelectField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { ErrorNotice } from '../../ui/tones.tsx';

interface Props {
  kind: 'registration' | 'baseline' | 'request';
  item: { id: string; country: string; assignee: Colleague | null };
}

const CHOICE = z.object({ staffId: z.string() });

function AssignForm({ kind, item: { id, country, assignee }, onDone }: Props & { onDone(): void }): ReactNode {
  const form = useApiForm({
    schema: CHOICE,
    defaults: { staffId: assignee?.id ?? '' },
    submit: ({ staffId }) => api(assignmentRoutes[kind], { params: { id }, body: { staffId: staffId || null } }),
    onDone,
  });
  return (
    <Loaded query={useApi(assignmentRoutes.colleagues, { query: { country } })}>
      {(colleagues) => (
        <Form form={form} submitLabel="Save" noPrompt>
          <SelectField
            name="staffId"
            label="Assigned to"
            description="A colleague gets a mail now, and the mails about later replies"
            unset="Nobody"
            options={colleagues.map(({ id: value, name }) => ({ value, label: name }))}
          />
        </Form>
      )}
    </Loaded>
  );
}

/** Who works on an entry of a queue. Every colleague of its country can still decide or answer it. */
export function Assignee({ kind, item }: Props): ReactNode {
  const me = useApi(staffRoutes.me, {}).data;
  const { mutate, isPending, error } = useAction(assignmentRoutes[kind]);
  const { id, assignee } = item;
  const isMine = assignee !== null && assignee.id === me?.id;
  return (
    <>
      <Group gap="xs">
        <Text size="sm" role="status">
          {assignee ? (
            <>
              Assigned to <b>{isMine ? 'you' : assignee.name}</b>
            </>
          ) : (
            'Not assigned'
          )}
        </Text>
        {me && (
          <Button
            variant="default"
            size="compact-sm"
            aria-busy={isPending}
            onClick={() => isPending || mutate({ params: { id }, body: { staffId: isMine ? null : me.id } })}
          >
            {isMine ? 'Give it back' : assignee ? 'Take over' : 'Take it'}
          </Button>
        )}
        <DialogButton label="Assign" title="Assign to a colleague" size="compact-sm">
          {(close) => <AssignForm kind={kind} item={item} onDone={close} />}
        </DialogButton>
      </Group>
      <ErrorNotice error={error} />
    </>
  );
}
