import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { MINUTE, SECOND } from '../../../domain/time.ts';
import { type Logger, safeError } from '../log.ts';
import { StartupError } from '../startup-error.ts';
import { type Database, type Db, DRIZZLE_OPTIONS, PLAN_LIFE, RUNNING_LOCK } from './database.ts';
import { assertOutsideTransaction, insideTransaction } from './transaction-guard.ts';

const CHANNEL = 'nmvs_portal';
const OLDEST_VERSION = 15;
const READ_ONLY = '25006';

const CONNECTION: pg.ClientConfig = {
  application_name: 'nmvs-portal',
  connectionTimeoutMillis: 10 * SECOND,
  keepAlive: true,
  keepAliveInitialDelayMillis: 10 * SECOND,
  // An instance that hangs, or is cut off from the network, must not hold a supplier's lock permanently.
  idle_in_transaction_session_timeout: MINUTE,
};

function newClient(options: pg.ClientConfig): pg.Client {
  // A lost connection also fails the running query, and the error is handled there.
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

/** PostgreSQL renews a cached plan only after an ANALYZE, which may come a minute later. */
function limitPlanLife(pool: pg.Pool): void {
  const discardAt = new WeakMap<pg.PoolClient, number>();
  pool.on('acquire', (client) => {
    if (performance.now() < (discardAt.get(client) ?? 0)) return;
    discardAt.set(client, performance.now() + PLAN_LIFE);
    // An error here also fails the next statement, and is handled there.
    client.query('discard plans').catch(() => {});
  });
}

function onPool(pool: pg.Pool): Db {
  const guardedPool = {
    async query(statement: pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult> {
      assertOutsideTransaction();
      return pool.query(statement, values);
    },
  };
  const db = drizzle({ client: guardedPool as pg.Pool, ...DRIZZLE_OPTIONS });
  // Handles are reused, because a new one must work out the column names and prepare the frequent statements again.
  const handles = new WeakMap<pg.PoolClient, NodePgDatabase>();
  // Drizzle never gives back a connection on which BEGIN failed, so a few outages would use up the pool.
  db.transaction = async (work, config) => {
    assertOutsideTransaction();
    const client = await pool.connect();
    const handle = handles.get(client) ?? drizzle(client, DRIZZLE_OPTIONS);
    handles.set(client, handle);
    let mustReconnect = false;
    return handle
      .transaction((tx) => insideTransaction(() => work(tx)), config)
      .catch((error) => {
        // A connection stays read-only after the database's default has changed back, or a failover has ended.
        mustReconnect = safeError(error).code === READ_ONLY;
        throw error;
      })
      .finally(() => client.release(mustReconnect));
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
      // A failed attempt also ends its connection, so this handler runs again.
      if (!closed) reconnection = setTimeout(() => listen(onMessage, onGap).then(onGap, () => {}), SECOND);
    });
    await listener.connect();
    await listener.query(`select pg_advisory_lock_shared(${RUNNING_LOCK}); listen ${CHANNEL}`);
  }

  return {
    db: onPool(pool),
    notify: (payloads) => pool.query(`select pg_notify('${CHANNEL}', unnest($1::text[]))`, [payloads]),
    listen,
    // The lock ends with its connection, so it is released even if the instance crashes.
    exclusively: (name, work) =>
      withClient(options, async (client) => {
        await client.query('select pg_advisory_lock(hashtext($1))', [`nmvs-portal ${name}`]);
        return work();
      }),
    waitForOtherCallers: async () => {},
    async close() {
      closed = true;
      clearTimeout(reconnection);
      await Promise.all([listener?.end(), pool.end()]);
    },
  };
}
