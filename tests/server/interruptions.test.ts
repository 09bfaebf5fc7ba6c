import { once } from 'node:events';
import { connect } from 'node:net';
import { sql } from 'drizzle-orm';
import { expect, test, vi } from 'vitest';
import { useTestPortal } from '../support/test-portal.ts';

const portal = useTestPortal();
const rows = async (query) => (await portal.platform.db.execute(query)).rows;

/** Runs `interrupt` just before the product reads a set's packs for the third time, so after the first bytes are sent. */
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

async function deleteWhole(supplier, { id }) {
  await supplier.delete(`/std-test-package/${id}`);
  await expect.poll(() => rows(sql`select from pack_sets where id = ${id}`)).toEqual([]);
}

test.for(['csv', 'xlsx', 'json', 'export'])(
  'a set that is deleted fails its transfer as %s',
  async (format, { onTestFinished }) => {
    const supplier = await portal.signIn(portal.demo.supplier);
    const set = await supplier.createSet({ packCount: 2100 });
    beforeThirdPage(() => deleteWhole(supplier, set), onTestFinished);
    const url = format === 'export' ? `${portal.url}/api/user/export` : `${set.url}?format=${format}`;
    const response = await fetch(url, { headers: { authorization: `Bearer ${supplier.token}` } });
    expect(response.status).toBe(200);
    await expect(response.arrayBuffer()).rejects.toThrow('terminated');
  },
);

test('over HTTP/1.0, which has no mark for the end, the connection is reset', async ({ onTestFinished }) => {
  const supplier = await portal.signIn(portal.demo.supplier);
  const set = await supplier.createSet({ packCount: 2100 });
  beforeThirdPage(() => deleteWhole(supplier, set), onTestFinished);
  const socket = connect(portal.env.PORT, '127.0.0.1').resume();
  socket.write(`GET ${new URL(set.url).pathname}?token=${supplier.downloadToken} HTTP/1.0\r\n\r\n`);
  await expect(once(socket, 'end')).rejects.toThrow('ECONNRESET');
});

test('an account that is deleted fails its export', async ({ onTestFinished }) => {
  const supplier = await portal.connectedSupplier();
  await supplier.createSet({ packCount: 2100 });
  // The first step of a deletion. The packs are still there, so only the account's end can fail the transfer.
  beforeThirdPage(() => rows(sql`delete from users where email = ${supplier.email}`), onTestFinished);
  await expect(supplier.get('/user/export')).rejects.toThrow('terminated');
});

test('a set whose making was cut off does not keep the next from being made', async () => {
  const supplier = await portal.signIn(portal.demo.supplier);
  const { id } = await supplier.createSet();
  await rows(sql`update pack_sets set stage = 'FILLING', downloaded_at = null where id = ${id}`);
  expect((await supplier.createSet()).active).toHaveLength(20);
  await expect.poll(() => rows(sql`select from packs where set_id = ${id}`)).toEqual([]);
});
