import { randomUUID } from 'node:crypto';
import { cpSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inject } from 'vitest';
import { tempFolder } from './cli.ts';
import { eventually } from './portal-client.ts';
import { query } from './postgres-server.ts';

export const ON_POSTGRES = Boolean(inject('storage').postgres);

/** A folder with no database. The product creates an embedded one in it, which takes seconds. */
export const emptyFolder = () => ({ DATA_DIR: tempFolder(inject('storage').scratch) });

/** For tests under `test:services` that try both kinds of database. */
export const KINDS = [
  { kind: 'the embedded database', storageFor: async () => emptyFolder() },
  { kind: 'PostgreSQL', storageFor: () => freshStorage() },
];

async function embeddedTemplates(scratch) {
  const read = () => readFile(join(scratch, 'templates.json'), 'utf8').catch(() => '');
  const { error, ...folders } = JSON.parse(await eventually(read, 'the database templates'));
  if (error) throw new Error(`The database templates could not be prepared: ${error}`);
  return folders;
}

/**
 * Returns the settings of a new database of this run's kind. It holds the demo's data unless it is `empty`.
 * A test that reads the shipped documents asks for `renderDocuments`, so that they hold its own portal's addresses.
 */
export async function freshStorage({ empty = false, renderDocuments = false } = {}) {
  const { scratch, postgres, secretKey } = inject('storage');
  const DATA_DIR = tempFolder(scratch);
  if (!postgres) {
    const folders = await embeddedTemplates(scratch);
    const demoData = renderDocuments ? folders.template : folders.fixedDocuments;
    cpSync(empty ? folders.noTables : demoData, DATA_DIR, { recursive: true });
    return { DATA_DIR };
  }
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(`${postgres}/postgres`, `create database ${name} template ${empty ? 'template0' : 'prepared'}`);
  return { DATA_DIR, DATABASE_URL: `${postgres}/${name}`, SECRET_KEY: secretKey };
}
