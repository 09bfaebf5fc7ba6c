import { Button, Group, Popover, Stack } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { tryCallRoutes } from '../../../contract/try-call.ts';
import { placeholdersIn } from '../../../domain/soap/sample-request.ts';
import { useAction } from '../../api/queries.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { ErrorNotice } from '../../ui/tones.tsx';
import { useSampleUser } from '../credentials/SampleUserChoice.tsx';
import { failureTitle } from './failure-title.ts';
import { SentCall } from './SentCall.tsx';

interface Props {
  xml: string;
  /** The workbench opens with this operation and pack. */
  operation: string;
  serial?: string | undefined;
}

/** Sends a request that the page shows, and shows the answer below it. */
export function SendRequest({ xml, operation, serial }: Props): ReactNode {
  const [userId] = useSampleUser();
  const sending = useAction(tryCallRoutes.send);
  const isComplete = placeholdersIn(xml).length === 0;
  return (
    <IfAllowed route={tryCallRoutes.send}>
      <Stack gap="sm">
        <Group gap="xs">
          {isComplete && (
            <Button
              leftSection={<IconSend size={16} />}
              loading={sending.isPending}
              onClick={() => sending.mutate({ body: { xml, userId } })}
            >
              Send {operation.startsWith('Ping') ? 'the ping' : operation}
            </Button>
          )}
          <ButtonLink variant="default" to="/portal/testing" search={{ view: 'try', send: operation, serial }}>
            {isComplete ? 'Change it first' : 'Fill it in and send it'}
          </ButtonLink>
        </Group>
        <SentCall sending={sending} />
      </Stack>
    </IfAllowed>
  );
}

/** For a row of a table, on a page that has a `CallDrawer`. The answer opens there. */
export function SendFromRow({ xml, label }: { xml: string; label: string }): ReactNode {
  const [userId] = useSampleUser();
  const [, setParams] = useSearchParams();
  const { mutate, reset, error, isPending } = useAction(tryCallRoutes.send);
  function send(): void {
    // The button is not disabled meanwhile, so that it gets the focus back when the drawer closes.
    if (!isPending) mutate({ body: { xml, userId } }, { onSuccess: ({ nmvsTrxId }) => setParams({ trx: nmvsTrxId }) });
  }
  return (
    <IfAllowed route={tryCallRoutes.send}>
      <Popover opened={error !== null} onDismiss={reset} withRoles={false} width={320} shadow="md">
        <Popover.Target>
          <Button
            variant="default"
            size="compact-sm"
            fz="xs"
            flex="none"
            leftSection={<IconSend size={14} />}
            aria-label={label}
            aria-busy={isPending}
            onClick={send}
            onKeyDown={({ key }) => key === 'Escape' && reset()}
          >
            Send G110
          </Button>
        </Popover.Target>
        <Popover.Dropdown p={0} bd={0}>
          <ErrorNotice error={error} title={failureTitle(error)} />
        </Popover.Dropdown>
      </Popover>
    </IfAllowed>
  );
}
