import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { expectMainJob } from '../support/expect-main-job.ts';
import { unpackFolder } from '../support/folder-archive.ts';
import { emptyFolder, freshStorage } from '../support/storage.ts';
import { digestOf } from '../support/stored-data.ts';
import { startTestPortal } from '../support/test-portal.ts';

const FOLDER = join(import.meta.dirname, '../backups');
const samples = (extension) => readdirSync(FOLDER).filter((name) => name.endsWith(extension));
const descriptionOf = (name) => JSON.parse(readFileSync(join(FOLDER, name.replace(/\w+$/, 'json')), 'utf8'));

async function expectWhole(storage, { takenAt, rows, facts }, onTestFinished) {
  const stored = await digestOf(storage);
  expect(Object.fromEntries(Object.keys(rows).map((table) => [table, stored[table].rows]))).toEqual(rows);
  // At the sample's own time, when its passwords were valid and its calls within their retention.
  const portal = await startTestPortal(storage, 'demo', Date.parse(takenAt));
  onTestFinished(portal.stop);
  await expectMainJob(portal, facts);
}

test.for(samples('.backup'))('%s opens, whole', async (name, { onTestFinished }) => {
  const description = descriptionOf(name);
  const storage = { ...(await freshStorage({ empty: true })), SECRET_KEY: description.secretKey };
  expect(await runCli(['restore', join(FOLDER, name)], storage)).toMatchObject({ code: 0 });
  await expectWhole(storage, description, onTestFinished);
});

test.skipIf(inject('storage').postgres).for(samples('.folder'))('%s opens, whole', async (name, { onTestFinished }) => {
  const storage = emptyFolder();
  unpackFolder(join(FOLDER, name), storage.DATA_DIR);
  // Any command that migrates, so that the rows are counted afterwards.
  expect(await runCli(['staff', 'list'], storage)).toMatchObject({ code: 0 });
  await expectWhole(storage, descriptionOf(name), onTestFinished);
});
