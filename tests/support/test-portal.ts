import { inArray } from 'drizzle-orm';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { startApp } from '../../src/server/app.ts';
import { createLogger } from '../../src/server/platform/log.ts';
import { openPlatform } from '../../src/server/platform/platform.ts';
import { loadConfig } from '../../src/server/platform/settings/config.ts';
import { jobs } from '../../src/server/platform/tables.ts';
import { portalClient } from './portal-client.ts';
import { freePorts } from './ports.ts';
import { freshStorage } from './storage.ts';

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/** The whole product in this process, on a database of its own, with a clock that the test can move. */
export async function startTestPortal(settings = {}, mode = 'demo', startsAt = Date.now()) {
  let skew = startsAt - Date.now();
  const storage = settings.DATA_DIR ? {} : await freshStorage();
  const env = { ...storage, ...(await freePorts()), CAPTCHA: 'off', RATE_LIMITS: 'off', ...settings };
  const config = loadConfig(mode, env);
  const logged = [];
  const log = createLogger('info', { write: (line) => logged.push(line) });
  const platform = await openPlatform(config, log, () => new Date(Date.now() + skew));
  const { demo, stop } = await startApp(platform);
  // This clock also runs back. A sweep during a jump ahead would delete what later tests still hold.
  await platform.db.delete(jobs).where(inArray(jobs.recurringKey, ['sweep-sign-ins', 'sweep-accounts', 'sweep-logs']));
  return {
    ...portalClient(`http://127.0.0.1:${env.PORT}`, demo),
    env,
    platform,
    logged,
    stop,
    advance(milliseconds) {
      skew += milliseconds;
    },
    resetClock() {
      skew = 0;
    },
    /** Gives the errors logged since the last call. */
    takeErrors() {
      const errors = logged.filter((line) => JSON.parse(line).level >= 50);
      for (const line of errors) logged.splice(logged.indexOf(line), 1);
      return errors;
    },
  };
}

/** One portal for a file's tests. An error in its log fails the test that caused it. */
export function useTestPortal(settings) {
  const portal = {};
  beforeAll(async () => {
    Object.assign(portal, await startTestPortal(typeof settings === 'function' ? await settings() : settings));
  });
  afterEach(() => {
    portal.resetClock();
    expect(portal.takeErrors()).toEqual([]);
  });
  afterAll(() => portal.stop?.());
  return portal;
}
