import { sql } from 'drizzle-orm';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { startApp } from '../../src/server/app.ts';
import { createLogger } from '../../src/server/platform/log.ts';
import { openPlatform } from '../../src/server/platform/platform.ts';
import { loadConfig } from '../../src/server/platform/settings/config.ts';
import { cheapHash, useCheapCrypto } from './cheap-crypto.ts';
import { seedSandboxUser, seedSupplier } from './factories.ts';
import { portalClient } from './portal-client.ts';
import { freePort, freePorts } from './ports.ts';
import { soapClient } from './soap-client.ts';
import { freshStorage } from './storage.ts';

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/** The whole product in this process, on its own database, with a clock that the test can move. */
export async function startTestPortal(settings = {}, mode = 'demo', startsAt = Date.now()) {
  let skew = startsAt - Date.now();
  const storage = settings.DATA_DIR ? {} : await freshStorage();
  const env = { ...storage, ...(await freePorts()), CAPTCHA: 'off', RATE_LIMITS: 'off', ...settings };
  const logged = [];
  const errors = [];
  const log = createLogger('info', {
    write: (line) => {
      logged.push(line);
      if (JSON.parse(line).level >= 50) errors.push(line);
    },
  });
  const platform = await openPlatform(loadConfig(mode, env), log, () => new Date(Date.now() + skew));
  const { demo, stop } = await startApp(platform);
  const rows = async (query) => (await platform.db.execute(query)).rows;
  // This clock also moves back. A sweep while it is ahead would delete what later tests still need.
  await rows(
    sql`delete from jobs where recurring_key in ('sweep-sign-ins', 'sweep-accounts', 'sweep-logs', 'sweep-sandbox-users')`,
  );

  const url = `http://127.0.0.1:${env.PORT}`;
  const client = portalClient(url, demo, (to) =>
    rows(sql`select "to", subject, text, html from demo_mail where "to" = ${to} order by id desc`),
  );

  async function supplier(changes) {
    const account = await seedSupplier(platform, changes);
    return { ...(await client.signIn(account)), id: account.id };
  }

  async function connectedSupplier(changes) {
    const account = await supplier(changes);
    return { ...account, soap: soapClient(await seedSandboxUser(platform, account.id)) };
  }

  function setSkew(milliseconds) {
    skew = milliseconds;
    // Jobs that are due now would otherwise wait for the runner's next poll.
    platform.events.emit('jobsWait');
  }

  return {
    ...client,
    supplier,
    connectedSupplier,
    /** Its suppliers are not seeded: they go through registration, mail, review, TAN and certificate. */
    overHttp: portalClient(url, demo),
    env,
    platform,
    rows,
    logged,
    stop,
    advance: (milliseconds) => setSkew(skew + milliseconds),
    async resetClock() {
      if (skew === 0) return;
      setSkew(0);
      // A job that was queued while the clock was a little ahead would wait until that time.
      await rows(sql`update jobs set run_at = ${new Date()} where recurring_key is null and run_at > ${new Date()}`);
    },
    /** Returns the errors that were logged since the last call. */
    takeErrors: () => errors.splice(0),
  };
}

/** Most tests sign in with a sample account, and checking its real hash takes longer than the rest of the request. */
async function withCheapSignIns(portal) {
  const { supplier, reviewer, admin } = portal.demo;
  for (const { email, password } of [supplier, reviewer, admin]) {
    const table = sql.identifier(email === supplier.email ? 'users' : 'staff');
    await portal.rows(sql`update ${table} set password_hash = ${await cheapHash(password)} where email = ${email}`);
  }
  return portal;
}

/** An error in the portal's log fails the test that caused it. */
function usePortal(start) {
  const portal = {};
  useCheapCrypto();
  beforeAll(async () => {
    Object.assign(portal, await start());
  });
  afterEach(async () => {
    await portal.resetClock();
    expect(portal.takeErrors()).toEqual([]);
  });
  return portal;
}

/** A portal for this file alone, for tests that need their own settings or change what all users see. */
export function useOwnPortal(settings = {}, storageOptions = {}) {
  const portal = usePortal(async () =>
    withCheapSignIns(await startTestPortal({ ...(await freshStorage(storageOptions)), ...settings })),
  );
  afterAll(() => portal.stop?.());
  return portal;
}

let sharedPortal;

async function startSharedPortal() {
  const SANDBOX_PORT = `${await freePort()},${await freePort()}`;
  return withCheapSignIns(await startTestPortal({ ...(await freshStorage({ renderDocuments: true })), SANDBOX_PORT }));
}

/**
 * The portal that all files of this worker share. It ends with the worker.
 * A test must create the accounts that it changes, and must expect other tests' data in every list.
 */
export function useSharedPortal() {
  return usePortal(() => {
    sharedPortal ??= startSharedPortal();
    return sharedPortal;
  });
}
