import { List, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatDateTime } from '../../../domain/time.ts';
import { nameWithId, type SandboxUser, useSandboxUsers } from '../../api/use-sandbox-users.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { takeLostFocus } from '../../ui/take-lost-focus.ts';
import { Notice } from '../../ui/tones.tsx';
import { CheckSteps } from './CheckSteps.tsx';
import { CredentialsStart } from './CredentialsStart.tsx';
import type { CheckProps } from './check-props.ts';

function NextStep({ user }: { user: SandboxUser | undefined }): ReactNode {
  if (!user)
    return (
      <Notice tone="warn" title="This user has expired, or it was deleted">
        Press “Start again” below, and choose another user.
      </Notice>
    );
  if (user.locked)
    return (
      <Notice tone="warn" title="This user is locked after four wrong passwords">
        Unlock it{' '}
        <TextLink to="/portal/sandbox" search={{ view: 'users', user: user.userId }}>
          on the user’s page
        </TextLink>
        . If its password is lost, request a new one there. Your software must then change that one with G445.
      </Notice>
    );
  return (
    <List size="sm" spacing={4}>
      <List.Item>
        The password expires soon. Answers to this user say so with <code>NMVS_NOTIFY_AU_02</code>.
      </List.Item>
      <List.Item>
        New terms wait. Answers say so with <code>NMVS_NOTIFY_PMS_01</code>.
      </List.Item>
      <List.Item>
        A new certificate is ready. No answer says so: G615 without a TAN fetches it. The old one ends when the new one
        is first used.
      </List.Item>
      <List.Item>
        The top of the page shows these three as sandbox conditions. Leave them on: your software ends them.
      </List.Item>
    </List>
  );
}

export function CredentialsCheck({ plan: { userId, startedAt }, ...check }: CheckProps<'CREDENTIALS'>): ReactNode {
  const { packageId, grade, mayChange } = check;
  function describe(users: SandboxUser[]): ReactNode {
    if (!userId || !startedAt) return mayChange && <CredentialsStart packageId={packageId} users={users} />;
    const user = users.find((candidate) => candidate.userId === userId);
    return (
      <>
        <Text size="sm" role="status" tabIndex={-1} ref={takeLostFocus}>
          Started on {formatDateTime(startedAt)} for <b>{user ? nameWithId(user) : userId}</b>. Only this user’s calls
          after the start count. A password or a certificate from the portal passes no step.
        </Text>
        {grade.verdict !== 'PASSED' && <NextStep user={user} />}
      </>
    );
  }
  return (
    <>
      <Loaded query={useSandboxUsers()}>{describe}</Loaded>
      <CheckSteps {...check} />
    </>
  );
}
