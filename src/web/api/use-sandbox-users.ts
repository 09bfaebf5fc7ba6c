import type { UseQueryResult } from '@tanstack/react-query';
import type { RouteAnswer } from '../../contract/route.ts';
import { sandboxUserRoutes } from '../../contract/sandbox-users.ts';
import { DAY, SECOND } from '../../domain/time.ts';
import { useApi } from './queries.ts';

export type SandboxUser = RouteAnswer<typeof sandboxUserRoutes.list>[number];

/** No live event comes when a user expires. The lower limit is for a browser whose clock is ahead. */
function untilNextExpiry(users: SandboxUser[] = []): number {
  const waits = users.flatMap(({ expiresAt }) => (expiresAt ? [new Date(expiresAt).getTime() - Date.now()] : []));
  return Math.max(5 * SECOND, Math.min(DAY, ...waits));
}

export function useSandboxUsers(): UseQueryResult<SandboxUser[]> {
  return useApi(sandboxUserRoutes.list, {}, { refetchInterval: ({ state }) => untilNextExpiry(state.data) });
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
