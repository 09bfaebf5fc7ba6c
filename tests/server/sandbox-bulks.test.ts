import { and, eq } from 'drizzle-orm';
import { beforeAll, expect, test } from 'vitest';
import { compressChunk } from '../../src/server/sandbox/bulks/chunks.ts';
import { runBulksJob } from '../../src/server/sandbox/bulks/run-bulks.ts';
import { bulkChunks, bulks, callItems } from '../../src/server/sandbox/tables.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
let supplier;
let soap;
let set;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
  soap = supplier.soap;
  set = await supplier.createSet({ packCount: 2600 });
});

const take = (count) => set.active.splice(0, count);
const codes = ({ packs }) => packs.map(({ code }) => code);

test('each pack of a same-batch bulk has its own code, in the order sent', async () => {
  const packs = [
    ...take(1),
    set.of('UNKNOWN_SERIAL')[0],
    set.of('SUPPLIED_ELSEWHERE')[0],
    set.of('ACTIVE_DAY_ZERO')[0],
    ...take(1),
  ];
  const acknowledgement = await soap.send('G125', packs, { clientTrxId: 'the-bulk-id' });
  expect(acknowledgement).toMatchObject({ code: 'SUCCESS', packs: [] });
  const result = await soap.result('G188', acknowledgement.trxId);
  expect(result.packs.map(({ sn, code, alert }) => [sn, code, alert])).toEqual(
    ['SUCCESS', 'NC_PC_02', 'NC_PCK_22', 'FE_LOT_13', 'SUCCESS'].map((code, index) => [
      packs[index].serialNumber,
      code,
      code !== 'SUCCESS',
    ]),
  );
  expect(result.xml).toContain('<ns1:ReqType>G125</ns1:ReqType></ns1:Transaction>');
  expect(codes(await soap.bulk('G127', [packs[0]], { ref: 'not-the-bulk' }))).toEqual(['FE_TX_05']);
  expect(codes(await soap.bulk('G127', [packs[0]], { ref: 'the-bulk-id' }))).toEqual(['SUCCESS']);

  const [row] = await supplier.log({ search: acknowledgement.trxId });
  expect(row).toMatchObject({
    itemCount: 5,
    testSets: [{ id: set.id }],
    bulk: { total: 5, processed: 5, failed: 3, fetched: true },
  });
  expect((await supplier.log({ search: result.trxId }))[0].testSets).toMatchObject([{ id: set.id }]);
  const refused = await supplier.get(`/sandbox/transactions/${row.nmvsTrxId}/items`, { failedOnly: true });
  expect(refused.docs.map(({ position }) => position)).toEqual([1, 2, 3]);
});

test('a serial sent twice refuses the whole bulk', async () => {
  const [first, second] = take(2);
  expect((await soap.send('G125', [first, second, first])).code).toBe('FE_SN_01');
  expect((await soap.bulk('G115', [first, second])).packs.map(({ state }) => state)).toEqual(['ACTIVE', 'ACTIVE']);
});

test('the items of a mixed bulk take effect in order, in every form', async () => {
  const [pack] = take(1);
  const items = [
    { operation: 'G120', clientTrxId: 'item-dispense' },
    { operation: 'G110' },
    { operation: 'G121', as: 'Item', ref: 'item-dispense' },
    { operation: 'G152' },
    { operation: 'G153' },
    { operation: 'G170' },
    { operation: 'G171' },
    { operation: 'G132' },
  ];
  const result = await soap.bulk(
    'G195',
    items.map((item) => ({ ...pack, ...item })),
  );
  expect(result.packs.map(({ code, reason }) => `${code} ${reason ?? '-'}`)).toEqual(
    ['SUPPLIED', 'SUPPLIED', '-', 'SAMPLE', '-', 'LOCKED', '-', 'DESTROYED'].map((reason) => `SUCCESS ${reason}`),
  );
  const ids = [...result.xml.matchAll(/<ns1:NMVSTrxId>(\w{32})</g)].map(([, id]) => id);
  expect(new Set(ids).size).toBe(9);
  for (const search of ['item-dispense', ids[3]])
    expect(await supplier.log({ search })).toMatchObject([{ businessProcessId: 'G195' }]);
});

test('a pack of another market is unknown to a same-batch bulk, and known to a mixed one', async () => {
  const [pack] = set.of('INTERMARKET');
  expect(codes(await soap.bulk('G115', [pack]))).toEqual(['NC_PC_01']);
  expect(codes(await soap.bulk('G195', [{ ...pack, operation: 'G110' }]))).toEqual(['SUCCESS']);
});

test('no result is given for an unknown ticket, for another user’s ticket, or by the other service', async () => {
  const { trxId } = await soap.send('G115', take(1));
  await soap.result('G188', trxId);
  const answers = [
    await soap.send('G188', 'no-such-ticket'),
    await demoSoapClient(portal.demo).send('G188', trxId),
    await soap.send('G196', trxId),
  ];
  expect(answers.map(({ code }) => code)).toEqual(['FE_TX_02', 'FE_TX_02', 'FE_TX_02']);
});

test('bulks run in the order received, across their chunks', async () => {
  const packs = take(2500);
  await soap.send('G175', packs);
  const undone = await soap.bulk('G177', packs.toReversed());
  expect(new Set(codes(undone))).toEqual(new Set(['SUCCESS']));
  expect(undone.packs.map(({ sn }) => sn)).toEqual(packs.map(({ serialNumber }) => serialNumber).reverse());
});

test('a result of more than 1 MB arrives whole, and the log keeps its start', async () => {
  const { active } = await supplier.createSet({ packCount: 2200 });
  const packs = active.map((pack) => ({ ...pack, operation: 'G110' }));
  const result = await soap.bulk('G195', packs);
  expect(result.xml.length).toBeGreaterThan(1.2 * 1024 * 1024);
  expect(result.packs.map(({ sn }) => sn)).toEqual(packs.map(({ serialNumber }) => serialNumber));
  expect(result.xml).toMatch(/<\/ns1:TrxList><ns1:ReturnCode ns1:code="NMVS_SUCCESS".*<\/soap:Envelope>$/);
  const [{ outputData }] = await supplier.log({ limit: 1 });
  expect(outputData.slice(0, 1_000_000)).toBe(result.xml.slice(0, 1_000_000));
  expect(outputData).toMatch(/The rest is cut\. -->$/);
});

test('a stored bulk whose chunk has another size is decided, diagnosed and read whole', async () => {
  const own = await portal.connectedSupplier();
  const { active } = await own.createSet({ packCount: 700 });
  const mistyped = { ...active[699], serialNumber: active[699].serialNumber.slice(0, -1) };
  const { trxId } = await own.soap.send('G115', active.slice(0, 2));
  await own.soap.result('G188', trxId);
  await portal.platform.transact(async ({ tx, enqueue }) => {
    const [{ id, number }] = await tx
      .update(bulks)
      .set({ total: 700, processed: 0 })
      .where(eq(bulks.accountId, own.id))
      .returning();
    const packs = [...active.slice(0, 699), mistyped].map((pack) => ({ ...pack, operation: 'G115' }));
    await tx
      .update(bulkChunks)
      .set({ content: await compressChunk({ packs }) })
      .where(eq(bulkChunks.bulkId, id));
    await tx.delete(callItems).where(and(eq(callItems.accountId, own.id), eq(callItems.number, number)));
    enqueue(runBulksJob, { accountId: own.id });
  });
  expect(codes(await own.soap.result('G188', trxId))).toEqual([...Array(699).fill('SUCCESS'), 'NC_PC_02']);
  await expect.poll(async () => (await own.get(`/sandbox/transactions/${trxId}`)).diagnosis?.packCount).toBe(1);
});
