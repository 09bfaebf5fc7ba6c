import assert from 'node:assert/strict';
import { pathOf } from '../../tests/support/soap-client.ts';

export const CONNECTIONS = 64;

export interface Target {
  url: string;
  cert: string;
  key: string;
}

export interface Load {
  /** Each connection gets its own share of these, and repeats them if `amount` is larger than their number. */
  bodies: string[];
  amount: number;
  isRight(answer: string): boolean;
}

export const isSuccess = (answer: string): boolean => answer.includes('code="NMVS_SUCCESS"');

/** Returns the calls per second, over mutual TLS. The first tenth, which includes the handshakes, is not timed. */
export async function sendLoad({ url, cert, key }: Target, { bodies, amount, isRight }: Load): Promise<number> {
  // It is imported here, so that only the parts that generate load need it to be installed.
  const { default: autocannon } = await import('autocannon');
  const untimed = Math.ceil(amount / 10);
  let [connections, answered, start, end] = [0, 0, 0, 0];
  let wrong: string | undefined;
  const { errors, non2xx } = await autocannon({
    url: url + pathOf('SinglePack'),
    method: 'POST',
    headers: { 'content-type': 'application/soap+xml; charset=utf-8' },
    tlsOptions: { cert, key },
    connections: CONNECTIONS,
    amount,
    timeout: 60,
    bailout: 1,
    sampleInt: 100,
    // The requests are built in advance, because the load generator shares the cores with the server.
    setupClient(client) {
      const own = connections++;
      client.setRequests(bodies.filter((_, index) => index % CONNECTIONS === own).map((body) => ({ body })));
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
