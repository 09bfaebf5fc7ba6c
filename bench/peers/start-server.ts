import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { eventually } from '../../tests/support/portal-client.ts';
import { freePort } from '../../tests/support/ports.ts';
import { atEnd } from '../support/clean-up.ts';

function accepts(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(socket.destroy() && true)).on('error', () =>
      resolve(false),
    );
  });
}

/** Gives its URL. */
export async function startServer(command: string, argsFor: (port: string) => string[]): Promise<string> {
  const port = await freePort();
  const child = spawn(command, argsFor(String(port)), { stdio: ['ignore', 'ignore', 'inherit'] });
  const ended = once(child, 'exit');
  atEnd(() => child.kill() && ended);
  await eventually(() => accepts(port), `${command} to listen`);
  return `https://127.0.0.1:${port}`;
}
