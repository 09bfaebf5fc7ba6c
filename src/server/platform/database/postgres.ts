import { drizzle } from 'drizzle-orm/node-postgres';
import { migrate } from 'drizzle-orm/node-postgres/migrator';
import pg from 'pg';
import { SECOND } from '../../../domain/time.ts';
import { type Logger, safeError } from '../log.ts';
import { StartupError } from '../startup-error.ts';
import { CHANNEL, type Database, type Db, DRIZZLE_OPTIONS, MIGRATIONS } from './database.ts';

const OLDEST_VERSION = 15;

function newClient(options: pg.ClientConfig): pg.Client {
  // A lost connection also fails the query under way, which is where it is handled.
  return new pg.Client(options).on('error', () => {});
}

/** The lock ends with its connection, so also when the instance dies. */
async function withLock<T>(
  options: pg.ClientConfig,
  name: string,
  work: (client: pg.Client) => Promise<T>,
): Promise<T> {
  const client = newClient(options);
  try {
    await client.connect();
  } catch (error) {
    throw new StartupError(`The database of DATABASE_URL cannot be reached: ${safeError(error).message}.`);
  }
  try {
    await client.query('select pg_advisory_lock(hashtext($1))', [`nmvs-portal ${name}`]);
    return await work(client);
  } finally {
    await client.end();
  }
}

async function prepare(client: pg.Client): Promise<void> {
  const { rows } = await client.query(
    `select current_setting('server_version_num')::int / 10000 as version, current_setting('server_encoding') as encoding`,
  );
  if (rows[0].version < OLDEST_VERSION)
    throw new StartupError(`DATABASE_URL must name PostgreSQL ${OLDEST_VERSION} or later.`);
  if (rows[0].encoding !== 'UTF8') throw new StartupError('DATABASE_URL must name a database with the encoding UTF8.');
  await migrate(drizzle(client), MIGRATIONS);
}

export async function openPostgres(connectionString: string, log: Logger): Promise<Database> {
  const options = { connectionString, connectionTimeoutMillis: 10 * SECOND, keepAlive: true };
  await withLock(options, 'migrations', prepare);
  const pool = new pg.Pool(options);
  pool.on('connect', (client) => client.on('error', () => {}));
  pool.on('error', (err) => log.warn({ err }, 'An idle database connection was lost'));
  let listener: pg.Client | undefined;
  let reconnection: NodeJS.Timeout | undefined;
  let closed = false;

  async function listen(onMessage: (payload: string) => void, onGap: () => void): Promise<void> {
    listener = newClient(options);
    listener.on('notification', ({ payload }) => onMessage(payload ?? ''));
    listener.once('end', () => {
      // A failed attempt ends its connection too, and so leads here again.
      if (!closed) reconnection = setTimeout(() => listen(onMessage, onGap).then(onGap, () => {}), SECOND);
    });
    await listener.connect();
    await listener.query(`listen ${CHANNEL}`);
  }

  return {
    db: drizzle(pool, DRIZZLE_OPTIONS) as unknown as Db,
    listen,
    exclusively: (name, work) => withLock(options, name, work),
    async close() {
      closed = true;
      clearTimeout(reconnection);
      await Promise.all([listener?.end(), pool.end()]);
    },
  };
}
