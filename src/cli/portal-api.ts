import { Option } from 'commander';
import { fullPath, type Route } from '../contract/route.ts';
import { MINUTE } from '../domain/time.ts';
import { safeError } from '../server/platform/log.ts';
import { readEnvironment } from '../server/platform/settings/environment.ts';
import { StartupError } from '../server/platform/startup-error.ts';

export const urlOption = (): Option => new Option('--url <url>', 'the portal’s address').makeOptionMandatory();

/** Calls the portal with the API token in NMVS_PORTAL_TOKEN. Each failure is reported as a short message. */
export async function callPortal(
  portalUrl: string,
  route: Route,
  { id = '', query = {}, body }: { id?: string; query?: Record<string, string>; body?: object },
): Promise<unknown> {
  const token = readEnvironment().NMVS_PORTAL_TOKEN?.trim();
  if (!token || !/^[\w-]+$/.test(token))
    throw new StartupError('NMVS_PORTAL_TOKEN must contain an API token. You can create one in your profile.');
  const base = portalUrl.trim();
  if (!/^https?:\/\/[^@]+$/i.test(base) || !URL.canParse(base))
    throw new StartupError('--url must be the portal’s address, such as http://127.0.0.1:3000.');
  const url = new URL(`${fullPath(route).replace(':id', id)}?${new URLSearchParams(query)}`, base);
  const headers = { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) };
  const response = await fetch(url, {
    method: route.method,
    headers,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(5 * MINUTE),
  }).catch((error) => {
    throw new StartupError(`${url.origin} could not be reached: ${safeError(error).message}.`);
  });
  const answer = await response.json().catch(() => undefined);
  if (response.status === 401)
    throw new StartupError(
      'The portal does not know the token in NMVS_PORTAL_TOKEN. Create a new one in your profile.',
    );
  if (answer === undefined)
    throw new StartupError(
      `${url.origin} answered ${response.status}, but the answer does not look like one from the portal.`,
    );
  if (!response.ok)
    throw new StartupError(`The portal answered ${response.status}: ${[answer?.message].flat().join(' ')}`);
  return answer;
}
