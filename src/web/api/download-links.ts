import { accountRoutes } from '../../contract/accounts.ts';
import type { LinkKind, Route, RouteInput } from '../../contract/route.ts';
import { SECOND } from '../../domain/time.ts';
import { downloadUrl } from './client.ts';
import { useApi } from './queries.ts';

const RETRY_INTERVAL = 3 * SECOND;

/**
 * Builds download URLs whose token is valid only for this route's kind of file. A URL is undefined until the tokens
 * have loaded.
 */
export function useDownloadUrl<R extends Route & { linkKind: LinkKind }>(
  route: R,
): (input: RouteInput<R>) => string | undefined {
  const { data } = useApi(
    accountRoutes.linkTokens,
    {},
    { staleTime: Number.POSITIVE_INFINITY, refetchInterval: ({ state }) => (state.data ? false : RETRY_INTERVAL) },
  );
  const token = data?.[route.linkKind];
  return (input) => token && downloadUrl(route, input, token);
}
