import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { PGlite } from '@electric-sql/pglite';
import { SHORT_LIVED } from './cli.ts';
import prepareTemplate from './setup-embedded.ts';

async function changedCopy(from, to, statements) {
  cpSync(from, to, { recursive: true });
  const database = await PGlite.create(to);
  await database.exec(statements);
  await database.close();
}

/** Prepares the template and two variants of it, from which tests start more quickly. */
export default async function setup({ provide }) {
  let storage;
  const teardown = await prepareTemplate({
    provide(_name, prepared) {
      storage = prepared;
    },
  });
  const [fixedDocuments, noTables] = ['fixed-documents', 'no-tables'].map((name) => join(storage.scratch, name));
  const database = join(storage.template, 'database');
  setFlagsFromString(SHORT_LIVED);
  cpSync(storage.template, fixedDocuments, { recursive: true, filter: (path) => path !== database });
  // A start on new ports renders every document that holds an address again, unless staff have edited it.
  await changedCopy(database, join(fixedDocuments, 'database'), 'update documents set edited = true');
  await changedCopy(database, join(noTables, 'database'), 'drop schema public, drizzle cascade; create schema public');
  provide('storage', { ...storage, fixedDocuments, noTables });
  return teardown;
}
