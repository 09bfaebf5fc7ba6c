import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { userOptions, useSandboxUsers } from '../../api/use-sandbox-users.ts';

/** The sandbox user for which sample requests are written: the chosen one while it exists, or else the first. */
export function useSampleUser(): [string | undefined, (userId: string) => void] {
  const [chosen, choose] = useLocalStorage<string>({ key: 'swssampleuser', getInitialValueInEffect: false });
  const users = useSandboxUsers().data ?? [];
  const user = users.find(({ userId }) => userId === chosen) ?? users.find(({ isFirst }) => isFirst);
  return [user?.userId, choose];
}

/** A request works only with the certificate of the user that it names. One choice applies to all pages. */
export function SampleUserChoice({ size = 'sm' }: Pick<NativeSelectProps, 'size'>): ReactNode {
  const [userId, choose] = useSampleUser();
  const users = useSandboxUsers().data ?? [];
  if (users.length < 2) return null;
  return (
    <NativeSelect
      size={size}
      maw={320}
      label="Write requests for"
      data={userOptions(users, userId)}
      value={userId}
      onChange={({ target }) => choose(target.value)}
    />
  );
}
