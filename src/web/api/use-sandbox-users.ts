import type { UseQueryResult } from '@tanstack/react-query';
import type { RouteAnswer } from '../../contract/route.ts';
import { sandboxUserRoutes } from '../../contract/sandbox-users.ts';
import { useApi } from './queries.ts';

export type SandboxUser = RouteAnswer<typeof sandboxUserRoutes.list>[number];

export function useSandboxUsers(): UseQueryResult<SandboxUser[]> {
  return useApi(sandboxUserRoutes.list, {});
}

/** Names can repeat, so the user ID is always given too. */
export function nameWithId({ name, userId }: Pick<SandboxUser, 'name' | 'userId'>): string {
  return `${name} (${userId})`;
}

/** The options of a select. The chosen user is among them even if it has been deleted. */
export function userOptions(users: SandboxUser[], chosen: string | undefined): { value: string; label: string }[] {
  const options = users.map((user) => ({ value: user.userId, label: nameWithId(user) }));
  const isListed = !chosen || users.some(({ userId }) => userId === chosen);
  return isListed ? options : [...options, { value: chosen, label: chosen }];
}
