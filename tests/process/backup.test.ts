import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { beforeAll, expect, test } from 'vitest';
import { encodeBackup } from '../../src/server/platform/backup/format.ts';
import { runCli } from '../support/cli.ts';
import { emptyFolder, freshStorage } from '../support/storage.ts';
import { digestOf, inspect } from '../support/stored-data.ts';

let source;
let file;
let bytes;
let SECRET_KEY;

beforeAll(async () => {
  source = await freshStorage();
  SECRET_KEY = readFileSync(join(source.DATA_DIR, 'secret.key'), 'utf8').trim();
  file = join(emptyFolder().DATA_DIR, 'a new folder', 'portal.backup');
  expect(await runCli(['backup', file], source)).toMatchObject({ code: 0 });
  bytes = readFileSync(file);
});

test('a backup is private, and is checked without a database', async () => {
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(join(file, '..'))).toEqual(['portal.backup']);
  const target = emptyFolder();
  expect((await runCli(['restore', '--check', file], { ...target, SECRET_KEY })).output).toMatch(/is whole: \d+ rows/);
  expect(readdirSync(target.DATA_DIR)).toEqual([]);
});

const flipped = (at) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);
const fromTheFuture = () =>
  buffer(encodeBackup([{ kind: 'start', schema: 9e12, release: '9.0.0', takenAt: new Date() }], SECRET_KEY));

test.each([
  ['cut off', () => bytes.subarray(0, -1), {}, /is cut off/],
  ['altered near its end', () => flipped(bytes.length - 40), {}, /has been altered/],
  ['of another SECRET_KEY', () => bytes, { SECRET_KEY: 'x'.repeat(32) }, /^SECRET_KEY is not the key that this backup/],
  ['without SECRET_KEY', () => bytes, { SECRET_KEY: '' }, /^SECRET_KEY is required/],
  ['of a newer format', () => Buffer.from(bytes).fill('2', 19, 20), {}, /newer release/],
  ['of a newer schema', fromTheFuture, {}, /newer release/],
  ['that is none', () => Buffer.from('PGDMP'), {}, /not a backup/],
])('a backup %s is refused in one sentence, and nothing is created', async (_name, content, env, sentence) => {
  const bad = join(emptyFolder().DATA_DIR, 'bad.backup');
  writeFileSync(bad, await content());
  const target = emptyFolder();
  const { code, output } = await runCli(['restore', bad], { ...target, SECRET_KEY, ...env });
  expect([code, output.trim().split('\n')]).toEqual([1, [expect.stringMatching(sentence)]]);
  expect(readdirSync(target.DATA_DIR)).toEqual([]);
});

test('a database that is not empty is refused, and stays as it was', async () => {
  const before = await digestOf(source);
  expect(await runCli(['restore', file], source)).toMatchObject({
    code: 1,
    output: expect.stringContaining('not empty'),
  });
  expect(await digestOf(source)).toEqual(before);
});

test('a backup that cannot be made says why, and leaves the last one', async () => {
  const nowhere = join(emptyFolder().DATA_DIR, 'mistyped');
  expect((await runCli(['backup', file], { DATA_DIR: nowhere })).output).toContain('holds no data');
  expect(existsSync(nowhere)).toBe(false);
  expect((await runCli(['backup', file], { ...source, SECRET_KEY: 'x'.repeat(32) })).output).toMatch(
    /^SECRET_KEY is not/,
  );
  mkdirSync(nowhere);
  expect((await runCli(['backup', nowhere], source)).output).toContain('not an ordinary file');
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

test('a database of a newer release is not opened', async () => {
  await inspect(source, (query) => query(`insert into drizzle.__drizzle_migrations values (99, 'new', 9e12)`));
  expect(await runCli(['staff', 'list'], source)).toEqual({
    code: 1,
    output: 'The database was written by a newer release of nmvs-portal; upgrade this one.\n',
  });
});
