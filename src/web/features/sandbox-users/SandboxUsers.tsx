import { Text } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { SANDBOX_USER_LIMITS, sandboxUserRoutes } from '../../../contract/sandbox-users.ts';
import type { SandboxUser } from '../../api/use-sandbox-users.ts';
import { focusMain } from '../../ui/focus-main.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { UserIsGone } from '../credentials/UserIsGone.tsx';
import { NewUserButton } from './NewUserButton.tsx';
import { UserList } from './UserList.tsx';
import { UserPanel } from './UserPanel.tsx';

/** The list of users, or the user that the URL parameter `user` names. */
export function SandboxUsers({ users }: { users: SandboxUser[] }): ReactNode {
  const [{ user: userId }, setParams] = useSearchParams();
  const user = users.find((candidate) => candidate.userId === userId);
  // The list and a user replace each other, and with them the link that had the focus.
  useDidUpdate(() => {
    focusMain();
    scrollTo(0, 0);
  }, [userId]);
  if (user)
    return (
      <>
        <Text size="sm">
          <TextLink search={{ user: undefined }}>Back to all users</TextLink>
        </Text>
        <UserPanel key={user.userId} user={user} onDeleted={() => setParams({ user: undefined })} />
      </>
    );
  return (
    <>
      {userId && <UserIsGone userId={userId} />}
      <Panel
        title="Sandbox users"
        lead={`Each user has its own password, certificate and conditions, so colleagues and pipelines do not disturb each other. All users share your packs, but each is a separate location: one cannot undo another’s dispense. You have ${users.length} of at most ${SANDBOX_USER_LIMITS.users}.`}
        actions={
          <IfAllowed route={sandboxUserRoutes.create}>
            <NewUserButton />
          </IfAllowed>
        }
      >
        <UserList users={users} />
      </Panel>
    </>
  );
}
