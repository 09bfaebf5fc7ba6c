import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { expectMainJob } from './expect-main-job.ts';
import { freshStorage } from './storage.ts';
import { digestOf } from './stored-data.ts';
import { startTestPortal } from './test-portal.ts';

export const SAMPLES = join(import.meta.dirname, '../backups');
export const sampleNames = (extension) => readdirSync(SAMPLES).filter((name) => name.endsWith(extension));

export function descriptionOf(name) {
  const description = JSON.parse(readFileSync(join(SAMPLES, name.replace(/\w+$/, 'json')), 'utf8'));
  // Format 1 has no tallies for single users, so a migration adds a copy of each for the account's one user.
  if (/^format-1\b/.test(name)) description.rows.call_tallies *= 2;
  return description;
}

/** A migration fills the reviewers' totals from the calls that the log holds. */
async function expectTotals(portal, facts) {
  const [supplier, admin] = [await portal.signIn(facts.signIn), await portal.staff()];
  const calls = await supplier.log();
  const [row] = (await admin.get('/console/suppliers', undefined, { search: facts.signIn.email })).docs;
  const { errors, causes } = await admin.get(`/console/suppliers/${row.id}`);
  expect(row).toMatchObject({ stage: 'CERTIFIED', lastCallAt: calls[0].startDate, interfaceVersions: ['v5'] });
  expect(errors).toHaveLength(5);
  for (const { name, count } of errors)
    expect(calls.filter(({ returnCode }) => returnCode === name)).toHaveLength(count);
  expect(causes).toMatchObject([{ name: 'CASE_CHANGED', count: 1 }]);
}

export async function expectComplete(storage, { takenAt, rows, facts }) {
  const stored = await digestOf(storage);
  expect(Object.fromEntries(Object.keys(rows).map((table) => [table, stored[table].rows]))).toEqual(rows);
  // The clock starts at the sample's own time, when its passwords were valid and its calls were not yet due for deletion.
  const portal = await startTestPortal(storage, 'demo', Date.parse(takenAt));
  onTestFinished(portal.stop);
  await expectTotals(portal.overHttp, facts);
  await expectMainJob(portal.overHttp, facts);
}

/** `run` is `runCli` or `runCommand`. */
export async function expectRestores(name, run) {
  const description = descriptionOf(name);
  const storage = { ...(await freshStorage({ empty: true })), SECRET_KEY: description.secretKey };
  expect(await run(['restore', join(SAMPLES, name)], storage)).toMatchObject({ code: 0 });
  await expectComplete(storage, description);
}
