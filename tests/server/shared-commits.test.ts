import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { givenRows } from '../../src/server/platform/database/given-rows.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

test('suppliers whose calls share a transaction keep their own packs, logs and totals', async () => {
  const suppliers = [];
  for (let index = 0; index < 4; index += 1) {
    const supplier = await portal.connectedSupplier();
    const { active } = await supplier.createSet();
    const send = (packs) => Promise.all(packs.map((pack) => supplier.soap.send('G120', pack)));
    // Opens the connections, so that the calls below arrive together.
    await Promise.all(active.slice(0, 6).map(() => supplier.soap.send('G482')));
    suppliers.push({ ...supplier, send, packs: active.slice(0, 3) });
  }
  const answers = await Promise.all(
    suppliers.map(({ send, packs }, index) => send([...packs, ...suppliers.at(index - 1).packs])),
  );

  const ids = sql.param(suppliers.map(({ id }) => id));
  const ofSuppliers = sql`account_id::text = any(${ids}::text[])`;
  const shared = await portal.rows(sql`select from calls where ${ofSuppliers} and operation = 'G120'
    group by xmin::text having count(distinct account_id) > 1`);
  expect(shared.length).toBeGreaterThan(0);
  for (const [index, { log, soap, packs }] of suppliers.entries()) {
    expect(answers[index].map(({ code }) => code)).toEqual([...Array(3).fill('SUCCESS'), ...Array(3).fill('NC_PC_01')]);
    const logged = await log({ operation: 'G120' });
    expect(logged.map(({ outputData }) => outputData).sort()).toEqual(answers[index].map(({ xml }) => xml).sort());
    expect((await soap.sendEach('G110', packs)).map(({ reason }) => reason)).toEqual(Array(3).fill('SUPPLIED'));
  }
  const failures = await portal.rows(sql`select count::int from daily_failures where ${ofSuppliers} and kind = 'CODE'`);
  expect(failures).toEqual(Array(4).fill({ count: 3 }));
});

test('given rows reach the database as they are', async () => {
  const texts = ['', 'null', 'NULL', ' a,b ', '{"x"}', '\\"\\', 'line\n\tб😀', "'); --", null, 'twice', 'twice'];
  const rows = texts.map((someText, index) => ({
    someText,
    json: someText === null ? null : { someText },
    bytes: someText === null ? null : Buffer.from(`${someText}${'\0'.repeat(index)}`),
  }));
  const read = (given) =>
    portal.rows(sql`select some_text as "someText", json, encode(bytes, 'hex') as bytes
      from ${givenRows({ someText: 'text', json: 'jsonb', bytes: 'bytea' }, given)}`);
  expect(await read(rows)).toEqual(rows.map((row) => ({ ...row, bytes: row.bytes?.toString('hex') ?? null })));
  expect(await read([])).toEqual([]);
});
