import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { tempFolder } from './cli.ts';
import { freePort } from './ports.ts';

const DEBIAN = '/usr/lib/postgresql';

function program(name) {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  return versions.map((version) => join(DEBIAN, version, 'bin', name)).find(existsSync) ?? name;
}

/** PostgreSQL refuses to run as root. */
export function postgresUser() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  return { uid: id('-u'), gid: id('-g') };
}

export async function startPostgres() {
  const folder = tempFolder();
  const user = postgresUser();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const port = await freePort();
  const run = (name, ...args) =>
    execFileSync(program(name), ['-D', join(folder, 'data'), ...args], { ...user, cwd: folder });
  const start = () =>
    run('pg_ctl', '-w', '-l', join(folder, 'log'), '-o', `-p ${port} -h 127.0.0.1 -k ${folder}`, 'start');
  const stop = () => run('pg_ctl', '-w', '-m', 'immediate', 'stop');
  try {
    run('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C.UTF-8', '--no-sync');
  } catch (cause) {
    throw new Error('These tests need PostgreSQL 15 or later: sudo apt-get install postgresql', { cause });
  }
  start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}`,
    start,
    stop,
    remove() {
      stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function query(url, text, values) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}
