import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePorts } from './ports.ts';

const MAIN = join(import.meta.dirname, '../../dist/cli/main.js');

export const TESTING = { CAPTCHA: 'off', RATE_LIMITS: 'off' };

/** An embedded database runs only briefly in a test, so only its most used code is worth optimising. */
export const SHORT_LIVED = '--wasm-tiering-budget=2000000000';

/** These use more memory to save about a tenth of the time of a start. */
export const QUICK_START = ['--min-semi-space-size=32', '--max-semi-space-size=64', '--wasm-lazy-validation'];

// The benchmark starts its processes here too, and must not get these flags.
const inheritedFlags = process.execArgv.filter((flag) => [SHORT_LIVED, ...QUICK_START].includes(flag));

export const tempFolder = (parent = tmpdir()) => mkdtempSync(join(parent, 'nmvs-test-'));

/** Runs the built command as a user would, with only the given settings. `under` is a command such as prlimit. */
export function launch(args, env, options = {}) {
  const { cwd = env.DATA_DIR ? tmpdir() : tempFolder(), nodeArgs = [], main = MAIN, under = [] } = options;
  const [program, ...rest] = [...under, process.execPath, ...inheritedFlags, ...nodeArgs, main, ...args];
  const child = spawn(program, rest, { cwd, env: { PATH: process.env.PATH, ...env } });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }
  const ended = once(child, 'close').then(([code]) => ({ code, output }));
  return {
    child,
    ended,
    output: () => output,
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}

export const runCli = (args, env, options) => launch(args, env, options).ended;

export async function startProcess(command, given, options) {
  const env = { ...(await freePorts()), ...given };
  const running = launch([command], env, options);
  const url = `http://127.0.0.1:${env.PORT}`;
  while (!(await fetch(`${url}/api/health/readiness`).catch(() => undefined))?.ok) {
    if ((running.child.exitCode ?? running.child.signalCode) !== null)
      throw new Error(`It did not start: ${running.output()}`);
    await sleep(50);
  }
  const demo = command === 'demo' ? JSON.parse(readFileSync(join(env.DATA_DIR, 'demo.json'), 'utf8')) : undefined;
  return { ...running, url, env, demo, sandboxUrl: `https://127.0.0.1:${env.SANDBOX_PORT.split(',')[0]}` };
}
