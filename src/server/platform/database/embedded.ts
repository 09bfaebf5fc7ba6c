import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { drizzle } from 'drizzle-orm/node-postgres';
import type pg from 'pg';
import { MINUTE, SECOND } from '../../../domain/time.ts';
import { type Logger, safeError } from '../log.ts';
import { OneAtATime } from '../one-at-a-time.ts';
import { StartupError } from '../startup-error.ts';
import { type Database, type Db, DRIZZLE_OPTIONS, embeddedFolder } from './database.ts';
import { EmbeddedClient } from './embedded-client.ts';
import { lockFolder } from './folder-lock.ts';
import { syncFolder, syncTree } from './sync-to-disk.ts';
import { insideTransaction } from './transaction-guard.ts';

/** PGlite has no background processes. Without this, its write-ahead log and its dead rows would grow without limit. */
function scheduleMaintenance(client: EmbeddedClient, log: Logger): () => void {
  const every = (interval: number, work: () => Promise<unknown>): NodeJS.Timeout =>
    setInterval(
      () => work().catch((err) => log.error({ err }, 'Maintenance of the embedded database failed')),
      interval,
    );
  const timers = [
    every(20 * SECOND, () => client.query({ text: 'checkpoint' })),
    every(5 * MINUTE, async () => {
      const { rows } = await client.query({
        text: `select quote_ident(tablename) as name from pg_tables where schemaname = 'public'`,
      });
      // One table at a time, so that other statements can run in between.
      for (const { name } of rows as { name: string }[]) await client.query({ text: `vacuum (analyze) ${name}` });
    }),
  ];
  return () => timers.forEach(clearInterval);
}

/** The database is created in another folder first, so that an interrupted first start leaves no incomplete database. */
async function create(folder: string): Promise<void> {
  const script = fileURLToPath(new URL(`./creation-worker${extname(import.meta.url)}`, import.meta.url));
  const drafts = `${folder}.new`;
  // The name is unique, because the child process of a killed start may still be writing.
  const draft = join(drafts, randomUUID());
  mkdirSync(draft, { recursive: true });
  try {
    await promisify(execFile)(process.execPath, [...process.execArgv, script, draft]).catch(({ stderr, signal }) => {
      throw new Error(stderr || `its creation was ended by ${signal}`);
    });
    syncTree(draft);
    renameSync(draft, folder);
    syncFolder(dirname(folder));
  } finally {
    rmSync(drafts, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function connect(folder: string): Promise<EmbeddedClient> {
  if (!existsSync(folder)) await create(folder);
  const client = new EmbeddedClient(folder);
  await client.query({ text: 'select 1' }).catch(async (error) => {
    await client.close();
    throw error;
  });
  return client;
}

/** Uses Drizzle's node-postgres driver, because its PGlite driver cannot reuse prepared statements. */
function onClient(client: EmbeddedClient): Db {
  const db = drizzle({ client: client as unknown as pg.Client, ...DRIZZLE_OPTIONS });
  const connection = drizzle({ client: client.connection as unknown as pg.Client, ...DRIZZLE_OPTIONS });
  db.transaction = (work, config) =>
    client.withConnection(() => connection.transaction((tx) => insideTransaction(() => work(tx)), config));
  return db as unknown as Db;
}

export async function openEmbedded(dataDir: string, log: Logger): Promise<Database> {
  const unlock = await lockFolder(dataDir);
  const client = await connect(embeddedFolder(dataDir)).catch((error) => {
    unlock();
    throw new StartupError(
      `The database in DATA_DIR could not be opened; check the disk, its free space and the free memory (${safeError(error).message}).`,
    );
  });
  const stopMaintenance = scheduleMaintenance(client, log);
  const exclusive = new OneAtATime();
  return {
    db: onClient(client),
    // The folder's lock keeps other instances out. So nobody else is told anything, and only this process needs a queue.
    notify: async () => {},
    listen: async () => {},
    exclusively: (name, work) => exclusive.run(name, work),
    waitForOtherCallers: () => client.waitForOtherCallers(),
    async close() {
      stopMaintenance();
      await client.close();
      unlock();
    },
  };
}
