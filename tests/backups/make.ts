// Writes a sample data folder, and a backup of it, with this release. Never replace a released one.
//   node --import ./scripts/register-tsx.mjs tests/backups/make.ts NAME
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, startProcess, TESTING, tempFolder } from '../support/cli.ts';
import { packFolder } from '../support/folder-archive.ts';
import { doMainJob } from '../support/main-job.ts';
import { portalClient } from '../support/portal-client.ts';
import { digestOf } from '../support/stored-data.ts';

const path = join(import.meta.dirname, process.argv[2]);
const storage = { DATA_DIR: tempFolder() };
const running = await startProcess('demo', { ...storage, ...TESTING });
const facts = await doMainJob(portalClient(running.url, running.demo)).finally(running.stop);
const tables = Object.entries(await digestOf(storage)).filter(([, table]) => table?.rows !== undefined);
const { code, output } = await runCli(['backup', `${path}.backup`], storage);
if (code !== 0) throw new Error(output);
// These files hold details of this machine, and each start writes them again.
for (const name of readdirSync(storage.DATA_DIR).filter((file) => /^(demo\.json|lock\.holder)$/.test(file)))
  rmSync(join(storage.DATA_DIR, name));
packFolder(storage.DATA_DIR, `${path}.folder`);
const rows = Object.fromEntries(tables.map(([name, table]) => [name, table.rows]));
const secretKey = readFileSync(join(storage.DATA_DIR, 'secret.key'), 'utf8').trim();
writeFileSync(`${path}.json`, `${JSON.stringify({ secretKey, takenAt: new Date(), rows, facts }, null, 2)}\n`);
rmSync(storage.DATA_DIR, { recursive: true });
