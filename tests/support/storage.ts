import { randomUUID } from 'node:crypto';
import { cpSync } from 'node:fs';
import { inject } from 'vitest';
import { tempFolder } from './cli.ts';
import { query } from './postgres-server.ts';

/** Embedded and empty, whatever this run's kind. */
export const emptyFolder = () => ({ DATA_DIR: tempFolder(inject('storage').scratch) });

/** For tests under `test:services` that try both kinds. */
export const KINDS = [
  { kind: 'the embedded database', storageFor: async () => emptyFolder() },
  { kind: 'PostgreSQL', storageFor: () => freshStorage() },
];

/** The settings of a database of this run's kind that is the test's alone: a demo's, or an empty one. */
export async function freshStorage({ empty = false } = {}) {
  const { scratch, template, postgres, secretKey } = inject('storage');
  const DATA_DIR = tempFolder(scratch);
  if (!postgres) {
    if (!empty) cpSync(template, DATA_DIR, { recursive: true });
    return { DATA_DIR };
  }
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(`${postgres}/postgres`, `create database ${name} template ${empty ? 'template0' : 'prepared'}`);
  return { DATA_DIR, DATABASE_URL: `${postgres}/${name}`, SECRET_KEY: secretKey };
}
