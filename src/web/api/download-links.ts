import { parse } from 'content-disposition';
import { accountRoutes } from '../../contract/accounts.ts';
import { ApiError } from '../../contract/errors.ts';
import type { LinkKind, Route, RouteInput } from '../../contract/route.ts';
import { SECOND } from '../../domain/time.ts';
import { downloadUrl, errorOf } from './client.ts';
import { useApi } from './queries.ts';
import { supplierSession } from './session.ts';

const RETRY_INTERVAL = 3 * SECOND;

/**
 * Builds download URLs whose token is valid only for this route's kind of file. A URL is undefined during the first
 * attempt to load the tokens. If that fails, it has no token, and `requestDownload` uses the sign-in instead.
 */
export function useDownloadUrl<R extends Route & { linkKind: LinkKind }>(
  route: R,
): (input: RouteInput<R>) => string | undefined {
  const { data, isFetched } = useApi(
    accountRoutes.linkTokens,
    {},
    { staleTime: Number.POSITIVE_INFINITY, refetchInterval: ({ state }) => (state.data ? false : RETRY_INTERVAL) },
  );
  return (input) => (isFetched ? downloadUrl(route, input, data?.[route.linkKind]) : undefined);
}

function failWith(message: string): () => never {
  return () => {
    throw new ApiError(0, `${message} Check your connection and try again.`);
  };
}

/**
 * Follows a download link, and throws the portal's error if it is refused. Returns the file, or nothing if the portal
 * streams it. Such a file can be large, so the caller must give the link to the browser, which writes it to disk.
 */
export async function requestDownload(href: string): Promise<File | undefined> {
  const get = (headers?: HeadersInit): Promise<Response> =>
    fetch(href, { headers }).catch(failWith('The portal could not be reached.'));
  const byLink = await get();
  if (byLink.ok && !byLink.headers.has('content-length')) {
    await byLink.body?.cancel();
    return undefined;
  }
  const token = supplierSession.get()?.token;
  const response = byLink.status === 401 && token ? await get({ authorization: `Bearer ${token}` }) : byLink;
  // This opens the sign-in form, unless the user has signed in again meanwhile.
  if (response.status === 401 && supplierSession.get()?.token === token) supplierSession.end();
  if (response.status === 404) throw new ApiError(404, 'It is not available any more. Reload the page.');
  if (!response.ok) throw await errorOf(response);
  const { filename = '' } = parse(response.headers.get('content-disposition') ?? '').parameters;
  return new File([await response.blob().catch(failWith('The download was interrupted.'))], filename);
}
