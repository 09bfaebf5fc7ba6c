import type { Logger } from '../log.ts';
import type { Config } from '../settings/config.ts';
import type { Database } from './database.ts';

/** Opens the database as it is, and changes nothing in it. */
export async function openDatabase(config: Config, log: Logger): Promise<Database> {
  // Loaded on demand: each driver takes a good part of a second to import.
  return config.databaseUrl
    ? (await import('./postgres.ts')).openPostgres(config.databaseUrl, log)
    : (await import('./embedded.ts')).openEmbedded(config.dataDir, log);
}
