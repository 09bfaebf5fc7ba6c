import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { userOptions, useSandboxUsers } from '../../api/use-sandbox-users.ts';
import { SelectFilter } from '../../ui/filters.tsx';
import { TextLink } from '../../ui/links.tsx';
import { useSearchParams } from '../../ui/search-params.ts';

/** The log outlives a user, so a call may have only the user's ID. */
export function useUserName(userId: string | undefined): string | undefined {
  const { data: users } = useSandboxUsers();
  if (!users || !userId) return undefined;
  return users.find((user) => user.userId === userId)?.name ?? 'Deleted user';
}

/** The link filters the log. It is the way to the calls of a deleted user, which the filter cannot list. */
export function CallUser({ userId }: { userId: string | undefined }): ReactNode {
  const name = useUserName(userId);
  if (!userId) return '–';
  return (
    <>
      <TextLink search={{ user: userId, page: undefined }}>
        <code style={{ whiteSpace: 'nowrap' }}>{userId}</code>
      </TextLink>{' '}
      <Text fz="0.8125rem" c="dimmed" lineClamp={2}>
        {name}
      </Text>
    </>
  );
}

export function UserFilter(): ReactNode {
  const [{ user: chosen }] = useSearchParams();
  const users = useSandboxUsers().data ?? [];
  return <SelectFilter name="user" label="User" options={userOptions(users, chosen)} />;
}
