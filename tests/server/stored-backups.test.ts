import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { expectMainJob } from '../support/expect-main-job.ts';
import { freshStorage } from '../support/storage.ts';
import { digestOf } from '../support/stored-data.ts';
import { startTestPortal } from '../support/test-portal.ts';

const FOLDER = join(import.meta.dirname, '../backups');

test.for(readdirSync(FOLDER).filter((name) => name.endsWith('.backup')))(
  '%s opens, whole',
  async (name, { onTestFinished }) => {
    const file = join(FOLDER, name);
    const { secretKey, takenAt, rows, facts } = JSON.parse(readFileSync(file.replace(/backup$/, 'json'), 'utf8'));
    const storage = { ...(await freshStorage({ empty: true })), SECRET_KEY: secretKey };
    expect(await runCli(['restore', file], storage)).toMatchObject({ code: 0 });
    const restored = await digestOf(storage);
    expect(Object.fromEntries(Object.keys(rows).map((table) => [table, restored[table].rows]))).toEqual(rows);
    // At the backup's own time, when its passwords were valid and its calls within their retention.
    const portal = await startTestPortal(storage, 'demo', Date.parse(takenAt));
    onTestFinished(portal.stop);
    await expectMainJob(portal, facts);
  },
);
