import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

const given = new Set();

/** A port is free for a moment between this check and its use, so each worker of a test runner has its own range. */
const worker = Number(process.env.VITEST_POOL_ID ?? process.env.TEST_PARALLEL_INDEX ?? 0);
const FIRST_PORT = 15_000 + (worker % 4) * 4000;

/** All ranges are below the one that the system uses for outgoing connections. */
export async function freePort() {
  const port = randomInt(FIRST_PORT, FIRST_PORT + 4000);
  const server = createServer();
  const isFree = await new Promise((resolve) =>
    server.once('error', () => resolve(false)).listen(port, '127.0.0.1', () => server.close(() => resolve(true))),
  );
  if (!isFree || given.has(port)) return freePort();
  given.add(port);
  return port;
}

export async function freePorts() {
  return { PORT: String(await freePort()), SANDBOX_PORT: String(await freePort()) };
}
