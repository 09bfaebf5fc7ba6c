import { ApiError, type ErrorBody } from '../../contract/errors.ts';
import type { Route, RouteAnswer, RouteInput } from '../../contract/route.ts';
import { inboxKey, type SessionStore, staffSession, supplierSession } from './session.ts';
import { HTTP_TIMEOUT } from './timing.ts';

interface RequestParts {
  params?: Record<string, string>;
  query?: Record<string, string | undefined>;
  q?: unknown;
  body?: unknown;
}

export function sessionFor({ access }: Route): SessionStore | undefined {
  if (access === 'public') return undefined;
  if (access === 'demo') return inboxKey;
  return access === 'reviewer' || access === 'admin' ? staffSession : supplierSession;
}

function encodeQ(value: unknown): string {
  return btoa(String.fromCodePoint(...new TextEncoder().encode(JSON.stringify(value))));
}

function urlOf(route: Route, { params = {}, query = {}, q }: RequestParts): string {
  const path = route.path.replace(/:(\w+)/g, (_, name) => encodeURIComponent(params[name] ?? ''));
  const given = Object.entries({ ...query, q: q === undefined ? undefined : encodeQ(q) });
  const search = new URLSearchParams(
    given.filter((entry): entry is [string, string] => entry[1] !== undefined),
  ).toString();
  return `/api${path}${search && `?${search}`}`;
}

/** The URL for a download link. `token` is a link token, if the route needs one. */
export function downloadUrl<R extends Route>(route: R, input: RouteInput<R>, token?: string): string {
  const parts: RequestParts = input as RequestParts;
  return urlOf(route, { ...parts, query: { ...parts.query, token } });
}

export async function errorOf(response: Response): Promise<ApiError> {
  if (response.status === 504) return new ApiError(504, 'Service Unavailable');
  const body: Partial<ErrorBody> = await response.json().catch(() => ({}));
  return new ApiError(response.status, body.message ?? 'Unknown error', body);
}

function toFormData(fields: object): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields))
    if (value !== undefined && value !== null) form.append(name, value);
  return form;
}

async function send(route: Route, parts: RequestParts, captchaToken?: string): Promise<Response> {
  const store = sessionFor(route);
  const token = store?.get()?.token;
  const headers = new Headers();
  if (token) headers.set('authorization', `Bearer ${token}`);
  if (captchaToken) headers.set('x-captcha-token', captchaToken);
  if (route.body && !route.multipart) headers.set('content-type', 'application/json');
  const request = {
    method: route.method,
    headers,
    body: route.multipart ? toFormData(parts.body as object) : JSON.stringify(parts.body),
    // Downloads and uploads have no timeout, because a file can be large.
    signal:
      route.response === 'file' || route.multipart || parts.query?.format === 'csv'
        ? undefined
        : AbortSignal.timeout(HTTP_TIMEOUT),
  };
  const response = await fetch(urlOf(route, parts), request).catch((error: Error) => {
    const cause =
      error.name === 'TimeoutError' ? 'The portal did not answer in time.' : 'The portal could not be reached.';
    throw new ApiError(0, `${cause} Check your connection and try again.`);
  });
  if (response.ok) return response;
  // A late 401 for an earlier session must not end the current session.
  if (response.status === 401 && store?.get()?.token === token) store?.end();
  throw await errorOf(response);
}

/** Calls a route from the route table. A failed request throws an ApiError. */
export async function api<R extends Route>(
  route: R,
  input: RouteInput<R>,
  captchaToken?: string,
): Promise<RouteAnswer<R>> {
  return (await send(route, input as RequestParts, captchaToken)).json();
}

/** Downloads a file that needs the session token, which must never appear in a URL. */
export async function fetchFile<R extends Route>(route: R, input: RouteInput<R>): Promise<Blob> {
  return (await send(route, input as RequestParts)).blob().catch(() => {
    throw new ApiError(0, 'The download was interrupted, and nothing was saved. Please try again.');
  });
}
