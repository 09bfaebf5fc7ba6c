import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { eventually } from '../../tests/support/portal-client.ts';
import { freePorts } from '../../tests/support/ports.ts';
import { atEnd, scratchFolder } from '../support/clean-up.ts';
import { median, millisecondsOf, type Part } from '../support/report.ts';

const TARGET_SECONDS = 5;

async function secondsToReady(env: Record<string, string>): Promise<number> {
  const cwd = join(import.meta.dirname, '../..');
  // It gets its own process group, because npm's shell does not forward signals.
  const npm = spawn('npm', ['start'], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
    detached: true,
  });
  let isRunning = true;
  const ended = once(npm.stdout.resume(), 'close').then(() => {
    isRunning = false;
  });
  const stop = async () => isRunning && process.kill(-(npm.pid as number)) && ended;
  atEnd(stop);
  const isReady = async () =>
    (await fetch(`http://127.0.0.1:${env.PORT}/api/health/readiness`).catch(() => undefined))?.ok;
  const time = await millisecondsOf(() => eventually(isReady, 'npm start'));
  await stop();
  return time / 1000;
}

export const start: Part = async ({ short }) => {
  // An empty value overrides a .env in the checkout, whose database must not be touched.
  const env = { ...(await freePorts()), HOST: '127.0.0.1', DATA_DIR: scratchFolder(), DATABASE_URL: '', SMTP_URL: '' };
  const first = await secondsToReady(env);
  const later: number[] = [];
  while (later.length < (short ? 1 : 3)) later.push(await secondsToReady(env));
  return [
    {
      what: 'A second `npm start`, until it is ready',
      measured: `${median(later).toFixed(1)} s; the first, which creates the database, ${first.toFixed(1)} s`,
      target: `about ${TARGET_SECONDS} s`,
      met: median(later) <= TARGET_SECONDS,
    },
  ];
};
