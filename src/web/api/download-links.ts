import { accountRoutes } from '../../contract/accounts.ts';
import type { LinkKind, Route, RouteInput } from '../../contract/route.ts';
import { downloadUrl } from './client.ts';
import { useApi } from './queries.ts';

/** Makes the addresses of links that open only this route's kind of file. There are none until the tokens have loaded. */
export function useDownloadUrl<R extends Route & { linkKind: LinkKind }>(
  route: R,
): (input: RouteInput<R>) => string | undefined {
  const token = useApi(accountRoutes.linkTokens, {}, { staleTime: Number.POSITIVE_INFINITY }).data?.[route.linkKind];
  return (input) => token && downloadUrl(route, input, token);
}
