import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../../support/cli.ts';
import { unpackFolder } from '../../support/folder-archive.ts';
import { freePorts } from '../../support/ports.ts';
import { descriptionOf, expectComplete, expectRestores, SAMPLES, sampleNames } from '../../support/sample-backups.ts';
import { emptyFolder, ON_POSTGRES } from '../../support/storage.ts';
import { inspect } from '../../support/stored-data.ts';

test.for(sampleNames('.backup'))('%s is restored with all its data', (name) => expectRestores(name, runCli));

test.skipIf(ON_POSTGRES).for(sampleNames('.folder'))('%s opens with all its data', async (name) => {
  const storage = emptyFolder();
  unpackFolder(join(SAMPLES, name), storage.DATA_DIR);
  // This command migrates the database, which must happen before the rows are counted.
  expect(await runCli(['staff', 'list'], storage)).toMatchObject({ code: 0 });
  await expectComplete(storage, descriptionOf(name));
});

test.skipIf(ON_POSTGRES).each([
  ['alone', `delete from keys where name like 'demo-%'`],
  ['after a demo', `insert into keys values ('staff-enrolments', '')`],
])('the demo is refused on data of format 1 that serve has used %s', async (_how, asServeLeftIt) => {
  const storage = emptyFolder();
  unpackFolder(join(SAMPLES, 'format-1-76e97cf.folder'), storage.DATA_DIR);
  await inspect(storage, (query) => query(asServeLeftIt));
  expect(await runCli([], { ...storage, ...(await freePorts()) })).toEqual({
    code: 1,
    output: expect.stringMatching(/^The demo does not run on .*serve" has used it.*\n$/),
  });
});
