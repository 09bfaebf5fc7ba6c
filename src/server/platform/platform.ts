import { EventEmitter } from 'node:events';
import { Throttle } from './abuse-guards/throttle.ts';
import { Announcer } from './announcer.ts';
import { KeyStore } from './crypto/key-store.ts';
import { loadSecretKey } from './crypto/secret-key.ts';
import type { Database, Db } from './database/database.ts';
import { DatabaseHealth } from './database/health.ts';
import { migrate } from './database/migrations.ts';
import { openDatabase } from './database/open-database.ts';
import { LiveEvents } from './live.ts';
import type { Logger } from './log.ts';
import { Metrics } from './metrics.ts';
import type { Config } from './settings/config.ts';
import { createTransact, type Transact } from './transact.ts';

export interface Platform {
  config: Config;
  clock: () => Date;
  log: Logger;
  /** For reading. Changes go through `transact`. */
  db: Db;
  transact: Transact;
  exclusively: Database['exclusively'];
  waitForOtherCallers: Database['waitForOtherCallers'];
  health: DatabaseHealth;
  keys: KeyStore;
  jobKey: Buffer;
  throttle: Throttle;
  metrics: Metrics;
  live: LiveEvents;
  /** `gap`: live events may have been missed while the database was unavailable. */
  events: EventEmitter<{ jobsWait: []; gap: [] }>;
  close(): Promise<void>;
}

export async function openPlatform(config: Config, log: Logger, clock = (): Date => new Date()): Promise<Platform> {
  const database = await openDatabase(config, log);
  const { db, exclusively, waitForOtherCallers } = database;
  const live = new LiveEvents();
  const events: Platform['events'] = new EventEmitter();
  const announcer = new Announcer((announcement) => {
    live.receive(announcement.events);
    if (announcement.jobsWait) events.emit('jobsWait');
  }, database.notify);
  const close = (): Promise<void> => announcer.close().then(database.close);
  try {
    await db.transaction((tx) => migrate(tx));
    await database.listen(
      (payload) => announcer.receive(payload),
      () => events.emit('gap'),
    );
    // This comes after `listen`, whose lock prevents a key rotation.
    const keys = new KeyStore(db, await loadSecretKey(config, db));
    const jobKey = await keys.symmetric('job-payloads');
    const transact = createTransact(db, clock, jobKey, (announcement) => announcer.announce(announcement));
    const throttle = new Throttle(db, clock, config.rateLimits);
    const health = new DatabaseHealth(db);
    const metrics = new Metrics(db, health);
    return {
      config,
      clock,
      log,
      db,
      transact,
      exclusively,
      waitForOtherCallers,
      health,
      keys,
      jobKey,
      throttle,
      metrics,
      live,
      events,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
