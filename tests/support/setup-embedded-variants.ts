import { cpSync, writeFileSync } from 'node:fs';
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

/** Tests start more quickly from these two variants of the template. */
async function prepareVariants({ scratch, template }) {
  const [fixedDocuments, noTables] = ['fixed-documents', 'no-tables'].map((name) => join(scratch, name));
  const database = join(template, 'database');
  setFlagsFromString(SHORT_LIVED);
  cpSync(template, fixedDocuments, { recursive: true, filter: (path) => path !== database });
  // A start on new ports renders every document that holds an address again, unless staff have edited it.
  await changedCopy(database, join(fixedDocuments, 'database'), 'update documents set edited = true');
  await changedCopy(database, join(noTables, 'database'), 'drop schema public, drizzle cascade; create schema public');
  return { template, fixedDocuments, noTables };
}

/** The workers load their tests while the templates are prepared. `freshStorage` waits for templates.json. */
export default function setup({ provide }) {
  let storage;
  const template = prepareTemplate({
    provide(name, folders) {
      storage = folders;
      provide(name, folders);
    },
  });
  const prepared = template
    .then(() => prepareVariants(storage))
    .catch((error) => ({ error: error.stack }))
    .then((outcome) => writeFileSync(join(storage.scratch, 'templates.json'), JSON.stringify(outcome)));
  return async () => {
    await prepared;
    await (await template)();
  };
}
