import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { MINUTE, SECOND } from '../../../domain/time.ts';
import { type Logger, safeError } from '../log.ts';
import { StartupError } from '../startup-error.ts';
import { CHANNEL, type Database, type Db, DRIZZLE_OPTIONS, PLAN_LIFE, RUNNING_LOCK } from './database.ts';

const OLDEST_VERSION = 15;
const READ_ONLY = '25006';

const CONNECTION: pg.ClientConfig = {
  application_name: 'nmvs-portal',
  connectionTimeoutMillis: 10 * SECOND,
  keepAlive: true,
  keepAliveInitialDelayMillis: 10 * SECOND,
  // An instance that hangs, or is cut off from the network, must not hold a supplier's lock for good.
  idle_in_transaction_session_timeout: MINUTE,
};

function newClient(options: pg.ClientConfig): pg.Client {
  // A lost connection also fails the query under way, which is where it is handled.
  return new pg.Client(options).on('error', () => {});
}

async function withClient<T>(options: pg.ClientConfig, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = newClient(options);
  try {
    await client.connect();
  } catch (error) {
    // When signing in fails on this side, pg leaves the socket open, which would keep the process alive.
    await client.end();
    const cause = safeError(error).message.replace(
      /^SASL: .*password must be.*/,
      'it asks for a password, and the URL has none',
    );
    throw new StartupError(`The database of DATABASE_URL cannot be reached: ${cause}.`);
  }
  return work(client).finally(() => client.end());
}

async function assertSuitable(client: pg.Client): Promise<void> {
  const { rows } = await client.query(
    `select current_setting('server_version_num')::int / 10000 as version, current_setting('server_encoding') as encoding,
      has_database_privilege(current_database(), 'create') and has_database_privilege(current_database(), 'temporary')
        and has_schema_privilege('public', 'create') as owned`,
  );
  if (rows[0].version < OLDEST_VERSION)
    throw new StartupError(`DATABASE_URL must name PostgreSQL ${OLDEST_VERSION} or later.`);
  if (rows[0].encoding !== 'UTF8') throw new StartupError('DATABASE_URL must name a database with the encoding UTF8.');
  if (!rows[0].owned) throw new StartupError('DATABASE_URL must name a database that its user owns.');
}

/** The server itself plans again only after an ANALYZE, which may be a minute away. */
function limitPlanLife(pool: pg.Pool): void {
  const discardAt = new WeakMap<pg.PoolClient, number>();
  pool.on('acquire', (client) => {
    if (performance.now() < (discardAt.get(client) ?? 0)) return;
    discardAt.set(client, performance.now() + PLAN_LIFE);
    // Whatever fails this also fails the statement behind it.
    client.query('discard plans').catch(() => {});
  });
}

function onPool(pool: pg.Pool): Db {
  const db = drizzle(pool, DRIZZLE_OPTIONS);
  // Kept, since each learns the columns' names and builds the repeated queries anew.
  const handles = new WeakMap<pg.PoolClient, NodePgDatabase>();
  // Drizzle never gives back a connection on which BEGIN failed, so a few outages would use up the pool.
  db.transaction = async (work, config) => {
    const client = await pool.connect();
    const handle = handles.get(client) ?? drizzle(client, DRIZZLE_OPTIONS);
    handles.set(client, handle);
    let isUnfit = false;
    return handle
      .transaction(work, config)
      .catch((error) => {
        // A connection stays read-only after the database's default has changed back, or a failover has ended.
        isUnfit = safeError(error).code === READ_ONLY;
        throw error;
      })
      .finally(() => client.release(isUnfit));
  };
  return db as unknown as Db;
}

export async function openPostgres(connectionString: string, log: Logger): Promise<Database> {
  const options = { connectionString, ...CONNECTION };
  await withClient(options, assertSuitable);
  const pool = new pg.Pool({ ...options, pipeline: true });
  limitPlanLife(pool);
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
    await listener.query(`select pg_advisory_lock_shared(${RUNNING_LOCK}); listen ${CHANNEL}`);
  }

  return {
    db: onPool(pool),
    listen,
    // The lock ends with its connection, so also when the instance dies.
    exclusively: (name, work) =>
      withClient(options, async (client) => {
        await client.query('select pg_advisory_lock(hashtext($1))', [`nmvs-portal ${name}`]);
        return work();
      }),
    giveWay: async () => {},
    async close() {
      closed = true;
      clearTimeout(reconnection);
      await Promise.all([listener?.end(), pool.end()]);
    },
  };
}
