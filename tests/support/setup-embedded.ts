import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { startProcess, tempFolder } from './cli.ts';

/** Creating a database takes seconds, so tests start from copies of this one. */
export default async function setup({ provide }) {
  const scratch = tempFolder();
  const template = join(scratch, 'template');
  await (await startProcess('demo', { DATA_DIR: template })).stop();
  provide('storage', { scratch, template });
  return () => rmSync(scratch, { recursive: true, force: true });
}
