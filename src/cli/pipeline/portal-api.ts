import { fullPath, type Route } from '../../contract/route.ts';
import { MINUTE } from '../../domain/time.ts';
import { CommandError, messageOf } from './command-error.ts';

interface CallParts {
  params?: Record<string, string>;
  query?: Record<string, string>;
  body?: object;
}

/** The portal refused the call, so it changed nothing. */
export class Refusal extends CommandError {
  constructor(
    readonly status: number,
    message: string,
    readonly fields: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** Calls the portal with an API token. Each failure is reported as a short message. */
export class PortalApi {
  readonly origin: string;
  readonly #token: string;

  constructor(url: string, token = '') {
    this.#token = token.trim();
    if (!/^[\w-]+$/.test(this.#token))
      throw new CommandError('NMVS_PORTAL_TOKEN must contain an API token. You can create one in your profile.');
    const base = url.trim();
    if (!/^https?:\/\/[^@]+$/i.test(base) || !URL.canParse(base))
      throw new CommandError('--url must be the portal’s address, such as http://127.0.0.1:3000.');
    this.origin = new URL(base).origin;
  }

  async call(route: Route, { params = {}, query = {}, body }: CallParts = {}): Promise<unknown> {
    const path = fullPath(route).replace(/:(\w+)/g, (_match, name: string) => encodeURIComponent(params[name] ?? ''));
    const response = await fetch(`${this.origin}${path}?${new URLSearchParams(query)}`, {
      method: route.method,
      headers: { authorization: `Bearer ${this.#token}`, ...(body && { 'content-type': 'application/json' }) },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(5 * MINUTE),
    }).catch((error) => {
      throw new CommandError(`${this.origin} could not be reached: ${messageOf(error)}.`);
    });
    const { ok, status } = response;
    const answer = await response.json().catch(() => undefined);
    if (status === 401)
      throw new Refusal(
        status,
        'The portal does not know the token in NMVS_PORTAL_TOKEN. Create a new one in your profile.',
      );
    if (answer === undefined)
      throw new CommandError(
        `${this.origin} answered ${status}, but the answer does not look like one from the portal.`,
      );
    if (ok) return answer;
    const message = `The portal answered ${status}: ${[answer?.message].flat().join(' ')}`;
    throw status < 500 ? new Refusal(status, message, answer?.fields) : new CommandError(message);
  }
}
