import { openEmbedded } from '../../src/server/platform/database/embedded.ts';
import { openPostgres } from '../../src/server/platform/database/postgres.ts';
import { createLogger } from '../../src/server/platform/log.ts';

/** Opens the database of a product that has been stopped. */
export function openStopped(env: Record<string, string>) {
  const log = createLogger('error');
  return env.DATABASE_URL ? openPostgres(env.DATABASE_URL, log) : openEmbedded(env.DATA_DIR, log);
}
