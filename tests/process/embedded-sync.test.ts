import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openSyncingPglite } from '../../src/server/platform/database/syncing-pglite.ts';
import { freshStorage } from '../support/storage.ts';

test('the embedded database syncs to disk before each commit returns', async () => {
  const database = await openSyncingPglite(join((await freshStorage()).DATA_DIR, 'database'));
  await database.query('create table synced (number int)');
  const sync = vi.spyOn(fs, 'fsyncSync');
  for (let number = 0; number < 20; number += 1) {
    sync.mockClear();
    await database.query('insert into synced values ($1)', [number]);
    expect(sync).toHaveBeenCalled();
  }
  sync.mockClear();
  await database.query('select 1');
  expect(sync).not.toHaveBeenCalled();
  await database.close();
});
