import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { QUICK_START, SHORT_LIVED, startProcess, tempFolder } from './cli.ts';

/** Creating a database takes seconds, so tests start from copies of this one. */
export default async function setup({ provide }) {
  const scratch = tempFolder();
  const template = process.env.TEST_TEMPLATE ?? join(scratch, 'template');
  provide('storage', { scratch, template });
  if (!existsSync(join(template, 'demo.json')))
    await (await startProcess('demo', { DATA_DIR: template }, { nodeArgs: [SHORT_LIVED, ...QUICK_START] })).stop();
  // This takes seconds. If it blocked the thread, Vitest would report that its workers hang.
  return () => rm(scratch, { recursive: true, force: true });
}
