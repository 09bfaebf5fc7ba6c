import { Anchor, Button, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { IconMail } from '@tabler/icons-react';
import { type UseQueryResult, useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { accountRoutes } from '../../../contract/accounts.ts';
import { demoRoutes } from '../../../contract/demo.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { staffRoutes } from '../../../contract/staff.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { staffSession, supplierSession } from '../../api/session.ts';
import { CodeValue } from '../../ui/code.tsx';
import { Empty, Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { ErrorNotice } from '../../ui/tones.tsx';
import { InboxKeyForm } from './InboxKeyForm.tsx';

const POLL_INTERVAL = 1500;
const MAILS_SHOWN = 50;

function SampleAccount({ who, body }: { who: string; body: { email: string; password: string } }): ReactNode {
  const navigate = useNavigate();
  const { mutate, isPending, error } = useMutation({
    async mutationFn() {
      if (who === 'supplier') supplierSession.set(await api(accountRoutes.signIn, { body }));
      else staffSession.set(await api(staffRoutes.signIn, { body }));
      await navigate({ to: who === 'supplier' ? '/portal' : '/console' });
    },
  });
  return (
    <Panel title={`Sample ${who}`}>
      <Stack gap={2} align="flex-start">
        <CodeValue>{body.email}</CodeValue>
        <CodeValue>{body.password}</CodeValue>
      </Stack>
      <ErrorNotice error={error} />
      <Button variant="default" loading={isPending} onClick={() => mutate()}>
        Sign in as {who}
      </Button>
    </Panel>
  );
}

/** Shows the plain-text part of a mail. In that part, a button's URL is on a separate line. */
function MailText({ text }: { text: string }): ReactNode {
  const pieces = text.split('\n\n-- \n')[0]?.split(/^(https?:\/\/\S+)$/m) ?? [];
  return (
    <Text size="sm" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
      {pieces.map((piece, index) =>
        index % 2 ? (
          <Anchor key={piece} href={piece}>
            {piece}
          </Anchor>
        ) : (
          piece
        ),
      )}
    </Text>
  );
}

function Inbox({ accounts }: { accounts: UseQueryResult<RouteAnswer<typeof demoRoutes.accounts>> }): ReactNode {
  const mail = useApi(demoRoutes.mail, {}, { refetchInterval: POLL_INTERVAL, staleTime: 0 });
  return (
    <Page title="Demo inbox" lead="The sample accounts, and the mail that this demo would have sent.">
      <Loaded query={accounts}>
        {({ supplier, reviewer, admin }) => (
          <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="lg">
            <SampleAccount who="supplier" body={supplier} />
            <SampleAccount who="reviewer" body={reviewer} />
            <SampleAccount who="administrator" body={admin} />
          </SimpleGrid>
        )}
      </Loaded>
      <Panel title="Mail" lead={`The newest ${MAILS_SHOWN} mails are shown. New mail appears automatically.`}>
        <Loaded query={mail}>
          {(mails) =>
            mails.length === 0 ? (
              <Empty
                icon={IconMail}
                title="No mail yet"
                action={<ButtonLink to="/register">Register a company</ButtonLink>}
              >
                When you register a company, the confirmation mail arrives here.
              </Empty>
            ) : (
              mails.slice(0, MAILS_SHOWN).map(({ id, to, subject, text, sentAt }) => (
                <Stack component="article" key={id} gap={6} className="ruled">
                  <Group justify="space-between" gap={4}>
                    <Title order={3}>{subject}</Title>
                    <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
                      To {to}, {formatDateTime(sentAt)}
                    </Text>
                  </Group>
                  <MailText text={text} />
                </Stack>
              ))
            )
          }
        </Loaded>
      </Panel>
    </Page>
  );
}

export function DemoPage(): ReactNode {
  // A refetch would unmount the key form and lose what the user has typed.
  const accounts = useApi(demoRoutes.accounts, {}, { refetchOnWindowFocus: false });
  if (accounts.error?.body.reason === 'key_required') return <InboxKeyForm onOpened={() => void accounts.refetch()} />;
  return <Inbox accounts={accounts} />;
}
