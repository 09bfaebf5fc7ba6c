// A demo has a sample administrator, open registration and no second factor, so it must never run on real data.
import type { Platform } from '../../platform/platform.ts';
import { StartupError } from '../../platform/startup-error.ts';
import type { Transaction } from '../../platform/transact.ts';
import { readSetting, saveSetting } from '../site/settings.ts';

export const SERVE_ACTOR = 'serve';

export async function markUsedByServe(transaction: Transaction): Promise<void> {
  if (!(await readSetting(transaction.tx, 'served'))) await saveSetting(transaction, SERVE_ACTOR, 'served', {});
}

export async function assertNotUsedByServe({ config, db }: Platform): Promise<void> {
  if (!(await readSetting(db, 'served'))) return;
  const [place, other] = config.databaseUrl
    ? ['the database of DATABASE_URL', 'another database']
    : [`DATA_DIR ${config.dataDir}`, 'another DATA_DIR'];
  throw new StartupError(
    `The demo does not run on ${place}, because "nmvs-portal serve" has used it. Run that command, or give the demo ${other}.`,
  );
}
