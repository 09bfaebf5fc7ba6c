// Writes a sample backup with this release. Never replace a released one.
//   node --import ./scripts/register-tsx.mjs tests/backups/make.ts NAME
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, startProcess, TESTING, tempFolder } from '../support/cli.ts';
import { doMainJob } from '../support/main-job.ts';
import { portalClient } from '../support/portal-client.ts';
import { digestOf, inspect } from '../support/stored-data.ts';

const path = join(import.meta.dirname, process.argv[2]);
const storage = { DATA_DIR: tempFolder(), SECRET_KEY: 'the key of a sample backup, which protects nothing' };
const running = await startProcess('demo', { ...storage, ...TESTING });
const facts = await doMainJob(portalClient(running.url, running.demo)).finally(running.stop);
// Most of the bytes, and each start installs them again.
await inspect(storage, async (query) => {
  await query('delete from file_parts where file_id in (select file_id from documents)');
  await query('delete from documents');
});
const tables = Object.entries(await digestOf(storage)).filter(([, table]) => table?.rows !== undefined);
const { code, output } = await runCli(['backup', `${path}.backup`], storage);
if (code !== 0) throw new Error(output);
const rows = Object.fromEntries(tables.map(([name, table]) => [name, table.rows]));
const description = { secretKey: storage.SECRET_KEY, takenAt: new Date(), rows, facts };
writeFileSync(`${path}.json`, `${JSON.stringify(description, null, 2)}\n`);
rmSync(storage.DATA_DIR, { recursive: true });
