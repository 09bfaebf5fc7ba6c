import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { emptyFolder } from '../support/storage.ts';

test('a program that the scripts cannot find is named', async () => {
  const { DATA_DIR: clone } = emptyFolder();
  cpSync(join(import.meta.dirname, '../../scripts'), join(clone, 'scripts'), { recursive: true });
  writeFileSync(join(clone, 'package-lock.json'), '{}');
  const result = await runCli([], { PATH: clone }, { cwd: clone, main: join(clone, 'scripts/start.mjs') });
  expect(result).toEqual({ code: 1, output: expect.stringMatching(/npm could not be run: .*ENOENT/) });
});
