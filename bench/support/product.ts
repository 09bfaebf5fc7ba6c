import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { startProcess } from '../../tests/support/cli.ts';
import { portalClient } from '../../tests/support/portal-client.ts';
import { startPostgres } from '../../tests/support/postgres-server.ts';
import { atEnd, scratchFolder } from './clean-up.ts';
import type { DatabaseKind } from './report.ts';

export const DATABASES: Record<DatabaseKind, string> = { embedded: 'embedded', postgres: 'PostgreSQL' };

export type Product = Awaited<ReturnType<typeof launch>>;
export type Supplier = Awaited<ReturnType<Product['connectedSupplier']>>;

async function launch(env: Record<string, string>) {
  const starting = startProcess('demo', env);
  atEnd(async () => (await starting).stop());
  const running = await starting;
  return {
    ...portalClient(running.url, running.demo),
    running,
    /** The CPU time that the main thread has used, in milliseconds. Linux counts it in hundredths of a second. */
    mainThreadTime(): number {
      const { pid } = running.child;
      const [user, system] = readFileSync(`/proc/${pid}/task/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
      return (Number(user) + Number(system)) * 10;
    },
    /** In MB, from Linux: `VmRSS` is the current memory use of the process, and `VmHWM` is its peak. */
    memory(figure: 'VmRSS' | 'VmHWM'): number {
      const status = readFileSync(`/proc/${running.child.pid}/status`, 'utf8');
      return Number(status.match(new RegExp(`${figure}:\\s*(\\d+)`))?.[1]) / 1024;
    },
  };
}

/** Starts the built command on an empty database. For PostgreSQL, it starts a new server with default settings. */
export async function startProduct(database: DatabaseKind, settings = {}): Promise<Product> {
  const env = { DATA_DIR: scratchFolder(), CAPTCHA: 'off', RATE_LIMITS: 'off', ...settings };
  if (database === 'embedded') return launch(env);
  const server = await startPostgres();
  atEnd(server.remove);
  return launch({ ...env, DATABASE_URL: `${server.url}/postgres`, SECRET_KEY: randomUUID() });
}

/** Restarts on the same ports, so that existing clients continue to work. */
export async function restart({ running }: Product, meanwhile?: () => Promise<unknown>): Promise<Product> {
  await running.stop();
  await meanwhile?.();
  return launch(running.env);
}

/** Signing up many suppliers from one address needs the limits off. This turns them on again. */
export function withDefaultLimits(product: Product): Promise<Product> {
  const { RATE_LIMITS: _off, ...env } = product.running.env;
  return restart({ ...product, running: { ...product.running, env } });
}
