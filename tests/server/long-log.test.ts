import { eq, sql } from 'drizzle-orm';
import { beforeAll, expect, test } from 'vitest';
import { listCalls } from '../../src/server/sandbox/log/read-log.ts';
import { deleteCountedCalls } from '../../src/server/sandbox/log/tallies.ts';
import { sandboxAccounts, sandboxUsers } from '../../src/server/sandbox/tables.ts';
import { eventually } from '../support/portal-client.ts';
import { HOUR, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
/** The calls that were sent, newest first. Every list is compared with this. */
let sent = [];
const hours = [];
let supplier;
let accountId;
let sets;
let secondUser;

beforeAll(async () => {
  const { db, clock } = portal.platform;
  supplier = await portal.connectedSupplier();
  const { soap } = supplier;
  [{ accountId }] = await db.select().from(sandboxUsers).where(eq(sandboxUsers.userId, soap.settings.userId));
  sets = [await supplier.createSet({ packCount: 30 }), await supplier.createSet()];
  const [first, second] = sets;
  secondUser = await supplier.addSandboxUser();
  async function send(operation, packs, outcome, inSets, options, user = soap) {
    const { trxId } = await user.send(operation, packs, options);
    const serials = [packs].flat().map(({ serialNumber }) => serialNumber);
    sent.unshift({ trxId, operation, outcome, inSets, serials, user, hour: hours.length - 1 });
  }
  // The call numbers imitate a long log: they cross the border between two blocks, and then jump far ahead.
  for (const [round, lastCallNumber] of [9996, undefined, 50_000, undefined].entries()) {
    if (lastCallNumber)
      await db.update(sandboxAccounts).set({ lastCallNumber }).where(eq(sandboxAccounts.id, accountId));
    portal.advance(HOUR);
    hours.push(clock().getTime() - HOUR / 2);
    await send('G110', first.active[0], 'SUCCESS', [first]);
    await send('G120', first.active[round + 1], 'SUCCESS', [first]);
    await send('G110', (round % 2 ? first : second).active[0], 'SUCCESS', [round % 2 ? first : second], {}, secondUser);
    await send('G110', first.active[0], 'REFUSED', [first], { clientLoginId: 'OTHER' });
    // Only the bulk's job finds the second set. The acknowledgement does not.
    const items = [...first.active, second.active[1]].map((pack) => ({ ...pack, operation: 'G110' }));
    await send('G195', items, 'SUCCESS', [first, second], {}, round % 2 ? secondUser : soap);
    await eventually(async () => (await supplier.log({ limit: 1 }))[0].bulk.processed === items.length, 'the bulk');
  }
});

async function expectEveryList() {
  const serial = sets[0].active[0].serialNumber;
  const time = (hour) => new Date(hours[hour]).toISOString();
  const filters = [
    [{}, () => true],
    [{ operation: 'g110' }, (call) => call.operation === 'G110'],
    [{ outcome: 'REFUSED' }, (call) => call.outcome === 'REFUSED'],
    [{ userId: secondUser.settings.userId }, (call) => call.user === secondUser],
    [{ userId: secondUser.settings.userId, from: time(2) }, (call) => call.user === secondUser && call.hour >= 2],
    [{ operation: 'G130' }, () => false],
    [{ from: time(1), to: time(3) }, (call) => [1, 2].includes(call.hour)],
    [{ from: time(2), outcome: 'SUCCESS' }, (call) => call.hour >= 2 && call.outcome === 'SUCCESS'],
    [{ search: serial, outcome: 'SUCCESS' }, (call) => call.serials.includes(serial) && call.outcome === 'SUCCESS'],
  ];
  for (const set of [undefined, ...sets]) {
    const path = set ? '/std-test-package/result' : '/sandbox/transactions';
    for (const [filter, matches] of filters) {
      const ids = sent.filter((call) => matches(call) && (!set || call.inSets.includes(set))).map(({ trxId }) => trxId);
      for (let page = 1; (page - 2) * 3 < ids.length; page += 1) {
        const q = { ...filter, packageId: set?.id, sandbox: '1', page, limit: 3, bodies: false };
        const { docs, totalDocs } = await supplier.get(path, q);
        expect([docs.map(({ nmvsTrxId }) => nmvsTrxId), totalDocs], JSON.stringify(q)).toEqual([
          ids.slice((page - 1) * 3, page * 3),
          ids.length,
        ]);
      }
      for (const [page, known] of [
        [1, 0],
        [1, 2],
        [1, 5],
        [2, 4],
      ].filter(([, known]) => ids[known])) {
        const q = { ...filter, packageId: set?.id, sandbox: '1', page, limit: 3, bodies: false, newerThan: ids[known] };
        const { docs, totalDocs } = await supplier.get(path, q);
        expect([docs.map(({ nmvsTrxId }) => nmvsTrxId), totalDocs], JSON.stringify(q)).toEqual([
          ids.slice((page - 1) * 3, Math.min(page * 3, known)),
          ids.length,
        ]);
      }
    }
  }
}

test('every page of every log holds the calls that match, and counts them all', expectEveryList);

test('pages and counts stay right after calls are deleted, even if they are deleted twice', async () => {
  const deleted = sent.filter((_, index) => index % 3 === 0 || index > 16);
  const numbers = deleted.map(({ trxId }) => Number.parseInt(trxId.slice(20), 16));
  for (const some of [numbers.slice(0, 4), numbers])
    await portal.platform.transact(({ tx }) => deleteCountedCalls(tx, accountId, some));
  sent = sent.filter((call) => !deleted.includes(call));
  await expectEveryList();
});

test('statistics do not tell the planner that a new account has no rows', async () => {
  const { db } = portal.platform;
  await db.execute(sql`analyze packs, calls, call_bodies, call_items, call_sets`);
  const { rows } = await db.execute(sql`select attname::text from pg_stats
    where tablename in ('packs', 'calls', 'call_bodies', 'call_items', 'call_sets')`);
  const columns = rows.map(({ attname }) => attname);
  expect(columns).toContain('serial_number');
  expect(columns.filter((name) => ['account_id', 'set_id'].includes(name))).toEqual([]);
});

test('a page reads the sets of its own calls, and not those of the whole account', async () => {
  const { db } = portal.platform;
  await db.execute(sql`insert into call_sets (account_id, set_id, number)
    select ${accountId}, ${sets[0].id}, generate_series(100000, 130000)`);
  await db.execute(sql`analyze call_sets, pack_sets`);
  const read = sql`select (seq_tup_read + idx_tup_fetch)::int as count from pg_stat_xact_user_tables where relname = 'call_sets'`;
  await db.transaction(async (tx) => {
    // PostgreSQL uses such a plan for a statement that has run a few times.
    await tx.execute(sql`set local plan_cache_mode = force_generic_plan`);
    const before = (await tx.execute(read)).rows[0].count;
    const { docs } = await listCalls(tx, accountId, { page: 1, limit: 20, bodies: true });
    const count = (await tx.execute(read)).rows[0].count - before;
    expect(count).toBeGreaterThanOrEqual(docs.length);
    expect(count).toBeLessThan(100);
  });
});
