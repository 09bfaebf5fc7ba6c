import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { beforeAll, expect, test } from 'vitest';
import { decodeBackup, encodeBackup } from '../../src/server/platform/backup/format.ts';
import { runCli } from '../support/cli.ts';
import { runCommand } from '../support/command-in-process.ts';
import { emptyFolder, freshStorage } from '../support/storage.ts';
import { digestOf, inspect } from '../support/stored-data.ts';

let source;
let file;
let bytes;
let sourceDigest;
let SECRET_KEY;

beforeAll(async () => {
  source = await freshStorage();
  SECRET_KEY = readFileSync(join(source.DATA_DIR, 'secret.key'), 'utf8').trim();
  file = join(emptyFolder().DATA_DIR, 'a new folder', 'portal.backup');
  expect(await runCli(['backup', file], source)).toMatchObject({ code: 0 });
  bytes = readFileSync(file);
  sourceDigest = await digestOf(source);
});

test('a backup is private, and is checked without a database', async () => {
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(join(file, '..'))).toEqual(['portal.backup']);
  const target = emptyFolder();
  expect((await runCli(['restore', '--check', file], { ...target, SECRET_KEY })).output).toMatch(
    /is complete: \d+ rows/,
  );
  expect(readdirSync(target.DATA_DIR)).toEqual([]);
});

const flipped = (at) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);
const ofNewerRelease = () =>
  buffer(encodeBackup([{ kind: 'start', schema: 9e12, release: '9.0.0', takenAt: new Date() }], SECRET_KEY));

test.each([
  ['cut off', () => bytes.subarray(0, -1), {}, /is cut off/],
  ['altered near its end', () => flipped(bytes.length - 40), {}, /has been altered/],
  ['of another SECRET_KEY', () => bytes, { SECRET_KEY: 'x'.repeat(32) }, /^SECRET_KEY is not the key that this backup/],
  ['without SECRET_KEY', () => bytes, { SECRET_KEY: '' }, /^SECRET_KEY is required/],
  ['of a newer format', () => Buffer.from(bytes).fill('2', 19, 20), {}, /newer release/],
  ['of a newer schema', ofNewerRelease, {}, /newer release/],
  ['that is another kind of file', () => Buffer.from('PGDMP'), {}, /not a backup/],
])('a backup %s is refused in one sentence, and nothing is created', async (_name, content, env, sentence) => {
  const bad = join(emptyFolder().DATA_DIR, 'bad.backup');
  writeFileSync(bad, await content());
  const target = emptyFolder();
  const { code, output } = await runCommand(['restore', bad], { ...target, SECRET_KEY, ...env });
  expect([code, output.trim().split('\n')]).toEqual([1, [expect.stringMatching(sentence)]]);
  expect(readdirSync(target.DATA_DIR)).toEqual([]);
});

test('a database that is not empty is refused, and stays as it was', async () => {
  expect(await runCommand(['restore', file], source)).toMatchObject({
    code: 1,
    output: expect.stringContaining('not empty'),
  });
  expect(await digestOf(source)).toEqual(sourceDigest);
});

test('a backup that cannot be made says why, and keeps the last backup', async () => {
  const nowhere = join(emptyFolder().DATA_DIR, 'mistyped');
  expect((await runCommand(['backup', file], { DATA_DIR: nowhere })).output).toContain('contains no nmvs-portal data');
  expect(existsSync(nowhere)).toBe(false);
  expect((await runCommand(['backup', file], { ...source, SECRET_KEY: 'x'.repeat(32) })).output).toMatch(
    /^SECRET_KEY is not/,
  );
  mkdirSync(nowhere);
  expect((await runCommand(['backup', nowhere], source)).output).toContain('not a regular file');
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

test('tables that nmvs-portal did not create are left out and named, by backup, check and restore', async () => {
  const leftOut = (names) => ({ code: 0, output: expect.stringContaining(`did not create them: ${names}.`) });
  const mixed = await freshStorage();
  await inspect(mixed, async (query) => {
    await query(`create table notes (id serial, note text)`);
    await query(`insert into notes (note) values ('of the operator')`);
    await query('alter table staff add column room text');
  });
  const other = join(emptyFolder().DATA_DIR, 'mixed.backup');
  expect(await runCommand(['backup', other], mixed)).toEqual(leftOut('notes, staff.room'));
  expect((await runCommand(['restore', '--check', other], mixed)).output).toMatch(
    /is complete: \d+ rows, as of \S+\n$/,
  );

  // A backup of format 1 may hold such tables.
  async function* changed(change) {
    const read = async (position, length) => bytes.subarray(position, position + length);
    for await (const record of decodeBackup({ size: bytes.length, read }, SECRET_KEY)) yield* change(record);
  }
  const save = async (change) => writeFileSync(other, await buffer(encodeBackup(changed(change), SECRET_KEY)));
  const notes = { kind: 'rows', table: 'notes', columns: [{ name: 'id', values: ['1'] }] };
  await save((record) =>
    record.kind === 'end'
      ? [notes, { ...record, sequences: [...record.sequences, { name: 'notes_id_seq', value: '1' }] }]
      : [record],
  );
  const target = { ...(await freshStorage({ empty: true })), SECRET_KEY };
  expect(await runCommand(['restore', '--check', other], target)).toEqual(leftOut('notes'));
  expect(await runCommand(['restore', other], target)).toEqual(leftOut('notes'));
  expect(await digestOf(target)).toEqual(sourceDigest);

  await save((record) => [record.table === 'staff' ? { ...record, columns: record.columns.slice(1) } : record]);
  for (const command of [['restore', '--check'], ['restore']])
    expect(await runCommand([...command, other], target)).toEqual({
      code: 1,
      output: expect.stringContaining('staff.id'),
    });
});

test('the generated key that a rotation replaces is kept, and opens the earlier backups', async () => {
  const storage = await freshStorage();
  const [, keptIn] = (await runCli(['keys', 'rotate'], storage)).output.match(/old key, which is kept in (.*)\.\n/);
  expect(statSync(keptIn).mode & 0o777).toBe(0o600);
  const check = (env) => runCommand(['restore', '--check', file], { ...storage, ...env });
  expect(await check()).toMatchObject({ code: 1 });
  expect(await check({ SECRET_KEY: readFileSync(keptIn, 'utf8') })).toMatchObject({ code: 0 });
});

test('a database of a newer release is not opened', async () => {
  await inspect(source, (query) => query(`insert into drizzle.__drizzle_migrations values (99, 'new', 9e12)`));
  expect(await runCommand(['staff', 'list'], source)).toEqual({
    code: 1,
    output: 'The database was written by a newer release of nmvs-portal; upgrade this one.\n',
  });
});
