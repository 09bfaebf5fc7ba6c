import { existsSync } from 'node:fs';
import { type Db, embeddedFolder } from '../server/platform/database/database.ts';
import { currentSchema } from '../server/platform/database/migrations.ts';
import { openDatabase } from '../server/platform/database/open-database.ts';
import { createLogger } from '../server/platform/log.ts';
import { type Config, loadConfig } from '../server/platform/settings/config.ts';
import { readEnvironment } from '../server/platform/settings/environment.ts';
import { StartupError } from '../server/platform/startup-error.ts';

/** Opens the stored data for a command that needs it unchanged. It does not create or migrate a database. */
export async function withStoredData(work: (config: Config, db: Db, schema: number) => Promise<void>): Promise<void> {
  const config = loadConfig('serve', readEnvironment());
  const place = config.databaseUrl ? 'The database of DATABASE_URL' : `DATA_DIR ${config.dataDir}`;
  const noData = new StartupError(`${place} contains no nmvs-portal data.`);
  if (!config.databaseUrl && !existsSync(embeddedFolder(config.dataDir))) throw noData;
  const { db, close } = await openDatabase(config, createLogger('error'));
  try {
    const schema = await currentSchema(db);
    if (schema === undefined) throw noData;
    await work(config, db, schema);
  } finally {
    await close();
  }
}
