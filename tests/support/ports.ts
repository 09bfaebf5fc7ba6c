import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

const given = new Set();

/** Below the range from which the system gives ports to outgoing connections, so that none takes it meanwhile. */
export async function freePort() {
  const port = randomInt(15_000, 32_000);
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
