import { once } from 'node:events';
import { connect } from 'node:net';
import { sql } from 'drizzle-orm';
import { expect, test, vi } from 'vitest';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const rows = (query) => portal.rows(query);

/** Runs `interrupt` just before the product reads a set's packs for the third time, when the first bytes have been sent. */
function beforeThirdPage(interrupt, onTestFinished) {
  const { session } = portal.platform.db._;
  const prepare = session.prepareQuery.bind(session);
  let pages = 0;
  const spy = vi.spyOn(session, 'prepareQuery').mockImplementation((query, ...rest) => {
    const prepared = prepare(query, ...rest);
    if (!/from "packs" where .*between/.test(query.sql) || ++pages !== 3) return prepared;
    const execute = prepared.execute.bind(prepared);
    return Object.assign(prepared, { execute: (...given) => interrupt().then(() => execute(...given)) });
  });
  onTestFinished(() => spy.mockRestore());
}

async function deleteCompletely(supplier, { id }) {
  await supplier.delete(`/std-test-package/${id}`);
  await expect.poll(() => rows(sql`select from pack_sets where id = ${id}`)).toEqual([]);
}

test.for(['csv', 'xlsx', 'json', 'export'])(
  'a download as %s fails when its set is deleted meanwhile',
  async (format, { onTestFinished }) => {
    const supplier = await portal.connectedSupplier();
    const set = await supplier.createSet({ packCount: 2100 });
    beforeThirdPage(() => deleteCompletely(supplier, set), onTestFinished);
    const url = format === 'export' ? `${portal.url}/api/user/export` : `${set.url}?format=${format}`;
    const response = await fetch(url, { headers: { authorization: `Bearer ${supplier.token}` } });
    expect(response.status).toBe(200);
    await expect(response.arrayBuffer()).rejects.toThrow('terminated');
  },
);

test('over HTTP/1.0, which does not mark the end of a body, the connection is reset', async ({ onTestFinished }) => {
  const supplier = await portal.connectedSupplier();
  const set = await supplier.createSet({ packCount: 2100 });
  beforeThirdPage(() => deleteCompletely(supplier, set), onTestFinished);
  const socket = connect(portal.env.PORT, '127.0.0.1').resume();
  socket.write(`GET ${new URL(set.url).pathname}?token=${supplier.downloadToken} HTTP/1.0\r\n\r\n`);
  await expect(once(socket, 'end')).rejects.toThrow('ECONNRESET');
});

test('an export fails when its account is deleted meanwhile', async ({ onTestFinished }) => {
  const supplier = await portal.connectedSupplier();
  await supplier.createSet({ packCount: 2100 });
  // This is the first step of a deletion. The packs are still there, so only the missing account can stop the export.
  beforeThirdPage(() => rows(sql`delete from users where email = ${supplier.email}`), onTestFinished);
  await expect(supplier.get('/user/export')).rejects.toThrow('terminated');
});

test('a set whose creation was interrupted does not block the next set', async () => {
  const supplier = await portal.connectedSupplier();
  const { id } = await supplier.createSet();
  await rows(sql`update pack_sets set stage = 'FILLING', downloaded_at = null where id = ${id}`);
  expect((await supplier.createSet()).active).toHaveLength(20);
  await expect.poll(() => rows(sql`select from packs where set_id = ${id}`)).toEqual([]);
});
