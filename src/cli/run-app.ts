import { setFlagsFromString } from 'node:v8';
import type { App } from '../server/app.ts';
import { createLogger } from '../server/platform/log.ts';
import { openPlatform, type Platform } from '../server/platform/platform.ts';
import type { Config } from '../server/platform/settings/config.ts';

/** Starts the product, and stops it gracefully on the first signal. */
export async function runApp(config: Config): Promise<{ app: App; platform: Platform; stop(): Promise<void> }> {
  // On a large machine, V8 lets the heap grow to four times its live size, even if this process has its own memory
  // limit.
  setFlagsFromString('--heap-growing-percent=30');
  const log = createLogger(config.logLevel);
  // Node's own report would print a failed query with its parameters.
  process.on('uncaughtException', (err) => {
    log.fatal({ err }, 'The process stops after an unexpected error');
    process.exit(1);
  });
  // The app is loaded late, so that a wrong setting is reported without delay.
  const { startApp } = await import('../server/app.ts');
  const platform = await openPlatform(config, log);
  const app = await startApp(platform);
  let stopping: Promise<void> | undefined;
  function stop(): Promise<void> {
    if (!stopping) log.info('Stopping after the calls in progress are answered');
    stopping ??= app.stop();
    return stopping;
  }
  // Under npm, Ctrl+C arrives twice: once from the terminal, and once forwarded by npm.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stop);
  return { app, platform, stop };
}
