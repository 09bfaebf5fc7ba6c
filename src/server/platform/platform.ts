import { EventEmitter } from 'node:events';
import type { Config } from './config.ts';
import type { Database, Db } from './database/database.ts';
import { KeyStore, loadSecretKey } from './keys.ts';
import { type Announcement, LiveEvents } from './live.ts';
import type { Logger } from './log.ts';
import { Throttle } from './throttle.ts';
import { createTransact, type Transact } from './transact.ts';

export interface Platform {
  config: Config;
  clock: () => Date;
  log: Logger;
  /** For reading. Changes go through `transact`. */
  db: Db;
  transact: Transact;
  exclusively: Database['exclusively'];
  keys: KeyStore;
  jobKey: Buffer;
  throttle: Throttle;
  live: LiveEvents;
  /** `gap`: live events may have been missed while the database was away. */
  events: EventEmitter<{ jobsWait: []; gap: [] }>;
  close(): Promise<void>;
}

async function openDatabase(config: Config, log: Logger): Promise<Database> {
  // Loaded on demand: each driver takes a good part of a second to import.
  return config.databaseUrl
    ? (await import('./database/postgres.ts')).openPostgres(config.databaseUrl, log)
    : (await import('./database/embedded.ts')).openEmbedded(config.dataDir, log);
}

export async function openPlatform(config: Config, log: Logger, clock = (): Date => new Date()): Promise<Platform> {
  const { db, listen, exclusively, close } = await openDatabase(config, log);
  try {
    const keys = new KeyStore(db, await loadSecretKey(config, db));
    const jobKey = await keys.symmetric('job-payloads');
    const live = new LiveEvents();
    const events: Platform['events'] = new EventEmitter();
    await listen(
      (payload) => {
        const announcement: Announcement = JSON.parse(payload);
        live.receive(announcement.events);
        if (announcement.jobsWait) events.emit('jobsWait');
      },
      () => events.emit('gap'),
    );
    const transact = createTransact(db, clock, jobKey);
    const throttle = new Throttle(db, clock, config.rateLimits);
    return { config, clock, log, db, transact, exclusively, keys, jobKey, throttle, live, events, close };
  } catch (error) {
    await close();
    throw error;
  }
}
