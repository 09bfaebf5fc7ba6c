import type { PGlite } from '@electric-sql/pglite';
import { drizzle } from 'drizzle-orm/pglite';
import { MINUTE, SECOND } from '../../../domain/time.ts';
import { type Logger, safeError } from '../log.ts';
import { StartupError } from '../startup-error.ts';
import { type Database, type Db, DRIZZLE_OPTIONS, embeddedFolder } from './database.ts';
import { EmbeddedClient } from './embedded-client.ts';
import { lockFolder } from './folder-lock.ts';

/** PGlite has no background processes: left alone, its write-ahead log and its dead rows grow without end. */
function scheduleUpkeep(client: EmbeddedClient, log: Logger): () => void {
  const every = (interval: number, work: () => Promise<unknown>): NodeJS.Timeout =>
    setInterval(() => work().catch((err) => log.error({ err }, 'Upkeep of the embedded database failed')), interval);
  const timers = [
    every(20 * SECOND, () => client.query('checkpoint')),
    every(5 * MINUTE, async () => {
      const { rows } = await client.query(
        `select quote_ident(tablename) as name from pg_tables where schemaname = 'public'`,
      );
      // Table by table, so that callers get their turn in between.
      for (const { name } of rows as { name: string }[]) await client.query(`vacuum (analyze) ${name}`);
    }),
  ];
  return () => timers.forEach(clearInterval);
}

export async function openEmbedded(dataDir: string, log: Logger): Promise<Database> {
  const unlock = lockFolder(dataDir);
  const client = new EmbeddedClient(embeddedFolder(dataDir));
  const db = drizzle({ client: client as unknown as PGlite, ...DRIZZLE_OPTIONS });
  let lastTurn: Promise<unknown> = Promise.resolve();
  const stopUpkeep = scheduleUpkeep(client, log);
  const close = async (): Promise<void> => {
    stopUpkeep();
    await client.close();
    unlock();
  };
  try {
    await client.query('select 1');
  } catch (error) {
    await close();
    throw new StartupError(
      `The database in DATA_DIR could not be opened; is the disk full? ${safeError(error).message}`,
    );
  }
  return {
    db: db as unknown as Db,
    async listen(onMessage) {
      client.onNotification = onMessage;
    },
    // The folder's lock keeps every other instance out, which leaves this one's own callers to take turns.
    exclusively(_name, work) {
      const turn = lastTurn.then(work);
      lastTurn = turn.catch(() => {});
      return turn;
    },
    close,
  };
}
