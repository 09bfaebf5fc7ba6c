import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { query, startPostgres } from '../support/postgres-server.ts';
import { emptyFolder } from '../support/storage.ts';

let server;

beforeAll(async () => {
  server = await startPostgres();
  const run = (text) => query(`${server.url}/postgres`, text);
  await run(`create user guarded password 'secret'`);
  await run(`create database latin encoding 'LATIN1' locale 'C' template template0`);
  // With this, the command must close the connection itself, and cannot wait for the server to close it.
  await run(`alter system set authentication_timeout = '10min'`);
  const [{ hba_file: rules }] = await run('show hba_file');
  writeFileSync(rules, `host all guarded 127.0.0.1/32 scram-sha-256\n${readFileSync(rules)}`);
  server.stop();
  server.start();
});
afterAll(() => server.remove());

test.each([
  [
    'guarded',
    'postgres',
    'The database of DATABASE_URL cannot be reached: it asks for a password, and the URL has none.',
  ],
  ['guarded:secret', 'postgres', 'DATABASE_URL must name a database that its user owns.'],
  ['postgres', 'latin', 'DATABASE_URL must name a database with the encoding UTF8.'],
])('the user %s on the database %s stops the start with one sentence', async (user, database, sentence) => {
  const DATABASE_URL = `${server.url.replace('postgres@', `${user}@`)}/${database}`;
  const result = await runCli(['demo'], { ...emptyFolder(), DATABASE_URL, SECRET_KEY: 'k'.repeat(32) });
  expect(result).toEqual({ code: 1, output: `${sentence}\n` });
});

test('a server that is down stops the start with one sentence', async () => {
  server.stop();
  const settings = { ...emptyFolder(), DATABASE_URL: `${server.url}/postgres`, SECRET_KEY: 'k'.repeat(32) };
  const result = await runCli(['demo'], settings).finally(() => server.start());
  const cause = `connect ECONNREFUSED ${new URL(server.url).host}`;
  expect(result).toEqual({ code: 1, output: `The database of DATABASE_URL cannot be reached: ${cause}.\n` });
});
