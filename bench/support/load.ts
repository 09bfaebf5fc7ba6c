import assert from 'node:assert/strict';
import { pathOf } from '../../tests/support/soap-client.ts';

export const CONNECTIONS = 64;

export interface Connection {
  cert: string;
  key: string;
  /** They are repeated if the connection makes more calls than this. */
  bodies: string[];
}

export interface Load {
  url: string;
  connections: Connection[];
  /** The calls of all connections together. Each makes the same share. */
  amount: number;
  isRight(answer: string): boolean;
}

/** One client's connections, each with its own share of the bodies. */
export function connectionsOf(client: Omit<Connection, 'bodies'>, bodies: string[]): Connection[] {
  const shareOf = (own: number): string[] => bodies.filter((_, index) => index % CONNECTIONS === own);
  return Array.from({ length: CONNECTIONS }, (_, own) => ({ ...client, bodies: shareOf(own) }));
}

export const isSuccess = (answer: string): boolean => answer.includes('code="NMVS_SUCCESS"');

/** Returns the calls per second, over mutual TLS. The first tenth, which includes the handshakes, is not timed. */
export async function sendLoad({ url, connections, amount, isRight }: Load): Promise<number> {
  // It is imported here, so that only the parts that generate load need it to be installed.
  const { default: autocannon } = await import('autocannon');
  const untimed = Math.ceil(amount / 10);
  let [opened, answered, start, end] = [0, 0, 0, 0];
  let wrong: string | undefined;
  const { errors, non2xx } = await autocannon({
    url: url + pathOf('SinglePack'),
    method: 'POST',
    headers: { 'content-type': 'application/soap+xml; charset=utf-8' },
    connections: connections.length,
    amount,
    timeout: 60,
    bailout: 1,
    sampleInt: 100,
    // The requests are built in advance, because the load generator shares the cores with the server.
    setupClient(client) {
      const { cert, key, bodies } = connections[opened++];
      client.opts.tlsOptions = { cert, key };
      client.setRequests(bodies.map((body) => ({ body })));
    },
    verifyBody(answer: string) {
      end = performance.now();
      if (++answered === untimed) start = end;
      if (!isRight(answer)) wrong ??= answer;
      return wrong === undefined;
    },
  });
  assert.deepEqual({ wrong, errors, non2xx, answered }, { wrong: undefined, errors: 0, non2xx: 0, answered: amount });
  return ((amount - untimed) / (end - start)) * 1000;
}
