import { readFileSync } from 'node:fs';
import { sql } from 'drizzle-orm';
import { beforeAll, expect, test } from 'vitest';
import { eventually } from '../support/portal-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
let supplier;
let soap;
let set;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
  soap = supplier.soap;
  set = await supplier.createSet({ packCount: 300 });
});

const take = () => set.active.pop();
const idsOf = async (q) => (await supplier.log({ ...q, bodies: false })).map(({ nmvsTrxId }) => nmvsTrxId);
const historyOf = async ({ serialNumber }) =>
  (await supplier.get('/sandbox/pack-history', { serial: serialNumber })).docs;
const diagnosisDone = () =>
  eventually(
    async () => (await portal.rows(sql`select from diagnosis_queue where account_id = ${supplier.id}`)).length === 0,
    'diagnosis',
  );

test('a call that was refused as a whole is found by serial, and is in the pack’s history', async () => {
  const pack = take();
  await supplier.put('/sandbox/conditions', { fault: 'OUTAGE', calls: 1 });
  await soap.send('G120', pack);
  await supplier.put('/sandbox/conditions', { fault: 'THROTTLED', calls: 1 });
  await soap.send('G115', [...set.active.slice(0, 50), pack]);
  for (const [condition, stage] of Object.entries({ password: 'EXPIRED', terms: 'OVERDUE', certificate: 'EXPIRED' })) {
    await supplier.put(`/sandbox/conditions/${condition}`, { stage });
    await soap.send('G110', pack);
    await supplier.delete('/sandbox/conditions');
  }
  await soap.bulk('G115', [pack]);
  const codes = ['SUCCESS', 'FE_PKI_01', 'FE_AU_23', 'FE_AU_11', 'TE_TX_03', 'TE_REQ_01'].map((code) => `NMVS_${code}`);
  expect((await supplier.log({ search: pack.serialNumber })).map(({ returnCode }) => returnCode)).toEqual(codes);
  expect((await historyOf(pack)).map(({ returnCode, state }) => [returnCode, state])).toEqual(
    codes.map((code, place) => [code, place === 0 ? 'ACTIVE' : null]),
  );
});

test('the migration finds the packs of refused calls that were stored before it', async () => {
  const migration = readFileSync('migrations/0007_find_and_send_calls.sql', 'utf8');
  const own = sql`select * from unanswered_packs where account_id = ${supplier.id} and position < 20 order by number, position`;
  const [written, migrated] = await portal.platform.db.transaction(async (tx) => {
    const before = (await tx.execute(own)).rows;
    await tx.execute(sql`create temporary table unanswered_packs (like public.unanswered_packs) on commit drop`);
    await tx.execute(sql.raw(migration.split('--> statement-breakpoint').at(-1)));
    return [before, (await tx.execute(own)).rows];
  });
  expect([written.length, migrated]).toEqual([24, written]);
});

test('a diagnosed call is found by the pack that was meant, and by its cause and code', async () => {
  const pack = take();
  const { serialNumber } = pack;
  await soap.send('G110', { ...pack, expiryDate: '470707' });
  const lost = await soap.send('G110', { ...pack, serialNumber: serialNumber.slice(0, 5) + serialNumber.slice(6) });
  await soap.send('G110', { ...pack, serialNumber: `${serialNumber} ` });
  await soap.send('G110', { ...pack, expiryDate: '2047-01' });
  await diagnosisDone();
  expect(await idsOf({ search: serialNumber })).toHaveLength(4);
  expect((await historyOf(pack)).map(({ returnCode, diagnosis }) => `${returnCode} ${diagnosis.cause}`)).toEqual([
    'NMVS_TE_XM_02 VALUE_DIFFERS',
    'NMVS_TE_XM_02 EXTRA_CHARACTERS',
    'NMVS_NC_PC_02 CHARACTER_LOST',
    'NMVS_FE_LOT_12 VALUE_DIFFERS',
  ]);
  for (const filter of [{ cause: 'CHARACTER_LOST' }, { returnCode: 'NMVS_NC_PC_02' }]) {
    expect(await idsOf(filter)).toEqual([lost.trxId]);
    expect((await supplier.get('/std-test-package/result', { ...filter, packageId: set.id })).totalDocs).toBe(1);
  }
});

test('a call is found by its sender, and by the start of any of its ids', async () => {
  const sender = { subUserId: 'Kasse Süd 7', software: 'Apothèque 100%', softwareVersion: '9.8.7' };
  const { trxId } = await soap.send('G110', set.of('UNKNOWN_SERIAL')[0], { ...sender, clientTrxId: 'Order-4711-a' });
  const [{ alertId }] = await supplier.log({ search: trxId });
  const starts = ['order-47', trxId.slice(0, 8).toUpperCase(), trxId.slice(0, 22), alertId, alertId.slice(0, 14)];
  for (const search of ['Kasse Süd 7', 'sud', 'APOTHEQUE', '9.8.7', 'apotheque 9.8', '%', ...starts])
    expect(await idsOf({ search }), search).toEqual([trxId]);
  for (const search of ['711-a', 'Ord', 'apotheque 1.0', '_']) expect(await idsOf({ search }), search).toEqual([]);

  const bulk = await soap.send('G195', [{ ...take(), operation: 'G110', clientTrxId: 'queued-0042' }]);
  await soap.result('G196', bulk.trxId);
  expect(await idsOf({ search: 'queued-00' })).toEqual([bulk.trxId]);
});

test('the filtered log downloads as CSV, in which a user’s text stays text', async () => {
  const packs = set.active.slice(0, 210);
  await soap.sendEach('G110', packs, { software: '=Till "ü"' });
  const download = async (query) => (await supplier.call('GET', '/sandbox/log.csv', { query })).bytes.toString();
  const [header, ...rows] = (await download({ search: '=till', packageId: set.id })).trimEnd().split('\r\n');
  expect(header).toMatch(/^\ufeffTime \(UTC\),NMVSTrxId,/);
  expect(rows.map((row) => row.split(',')[17]).sort()).toEqual(packs.map(({ serialNumber }) => serialNumber).sort());
  expect(rows[0]).toContain(`,"'=Till ""ü""",`);
  expect((await download({ search: packs[200].serialNumber })).trimEnd().split('\r\n')).toHaveLength(2);
  const outsider = await portal.supplier();
  expect((await outsider.call('GET', '/sandbox/log.csv', { query: { packageId: set.id } })).status).toBe(404);
});

test('different refusals are not called the same request', async () => {
  const own = await supplier.createSet({ testCaseName: 'Refusals' });
  const warnings = async () => (await supplier.get('/std-test-package/summary', { packageId: own.id })).warnings;
  const options = { software: 'Refusals' };
  const [first, ...others] = own.active;
  for (const tries of [1, 2, 3]) {
    await soap.send('G483', tries + 5, options);
    await soap.send('G445', [soap.settings.password, `too-weak-${tries}`], options);
    await soap.send('G115', [first, first, others[tries]]);
    await soap.send('G110', first, { clientTrxId: `no${tries}` });
  }
  expect(await warnings()).toEqual([]);
  for (let tries = 0; tries < 3; tries += 1) await soap.send('G483', 9, options);
  expect(await warnings()).toMatchObject([{ habit: 'REFUSED_REQUEST_REPEATED', count: 3 }]);
});
