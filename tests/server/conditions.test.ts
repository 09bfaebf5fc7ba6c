import { beforeAll, expect, test } from 'vitest';
import { eventually, factIn } from '../support/portal-client.ts';
import { MINUTE, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const PATH = '/sandbox/conditions';
const NONE = {
  fault: null,
  bulkDelayMs: null,
  password: null,
  certificateExpired: false,
  terms: null,
  agedPacks: [],
  recalledBatches: [],
};
let supplier;
let soap;
let set;
let other;

beforeAll(async () => {
  [supplier, other] = [await portal.connectedSupplier(), await portal.connectedSupplier()];
  soap = supplier.soap;
  set = await supplier.createSet({ packCount: 1100 });
});

const take = () => set.active.pop();
const marks = async () => (await supplier.log({ limit: 1 }))[0].conditions;
const verify = (pack = set.active[0]) => soap.send('G110', pack);

test.each([
  ['THROTTLED', 'TE_TX_03'],
  ['OUTAGE', 'TE_REQ_01'],
])('%s refuses exactly the next calls of this supplier, and changes no pack', async (fault, code) => {
  await supplier.put(PATH, { fault, calls: 3 });
  expect((await other.soap.ping()).status).toBe(200);
  const pack = take();
  expect(await soap.send('G120', pack)).toMatchObject({ status: 200, code, packs: [] });
  expect(await marks()).toEqual([fault]);
  expect((await supplier.get(PATH)).fault).toMatchObject({ fault, calls: 2 });
  const answers = await Promise.all(Array.from({ length: 6 }, () => verify(pack)));
  expect(answers.map((answer) => answer.state ?? answer.code).sort()).toEqual([...Array(4).fill('ACTIVE'), code, code]);
  expect([await supplier.get(PATH), await marks()]).toEqual([NONE, undefined]);
});

test.each([
  [{ returnCode: 'NMVS_TI_TO_01' }, 'v5', { code: 'TI_TO_01', alert: false, packs: [] }],
  [{ returnCode: 'nc_pck_26', notification: 'NOTIFY_PMS_03' }, 'v5', { state: 'ACTIVE', notifications: ['PMS_03'] }],
  [{ returnCode: 'NMVS_NC_PC_02' }, 'v5', { code: 'NC_PC_02', alert: true, state: 'UNKNOWN' }],
  [{ returnCode: 'NMVS_SUCCESS', reason: 'UNKNOWN' }, 'v5', { code: 'SUCCESS', state: 'INACTIVE', reason: 'UNKNOWN' }],
  [{ returnCode: 'NMVS_FE_LOT_17' }, 'v4', { code: 'FE_LOT_12', alert: false }],
])('ANSWER with %o answers a dispense in %s, and changes no pack', async (answer, version, expected) => {
  await supplier.put(PATH, { fault: 'ANSWER', calls: 1, ...answer });
  const pack = take();
  expect(await soap.send('G120', pack, { version })).toMatchObject(expected);
  expect(await marks()).toEqual(['ANSWER']);
  expect((await verify(pack)).state).toBe('ACTIVE');
});

test('ANSWER needs a code of the published schemas', async () => {
  const refusal = async (returnCode) =>
    (await supplier.call('PUT', PATH, { body: { fault: 'ANSWER', calls: 1, returnCode } })).body.fields.returnCode;
  expect(await refusal(undefined)).toMatch(/Name the return code/);
  expect(await refusal('NMVS_NC_PCK_99')).toMatch(/not a return code/);
});

test('a failure of the hub reaches only packs of another market, and changes none', async () => {
  const [foreign] = set.of('INTERMARKET');
  expect((await supplier.put(`${PATH}/hub`, { returnCode: 'NMVS_TE_REQ_04' })).hubFailure).toBe('NMVS_TE_REQ_04');
  expect([(await soap.send('G120', foreign)).code, await marks()]).toEqual(['TE_REQ_04', ['HUB']]);
  expect([(await verify()).code, await marks()]).toEqual(['SUCCESS', undefined]);
  const items = [foreign, take()].map((pack) => ({ ...pack, operation: 'G120' }));
  expect((await soap.bulk('G195', items)).packs.map(({ code }) => code)).toEqual(['TE_REQ_04', 'SUCCESS']);
  expect(await supplier.delete(`${PATH}?only=HUB`)).toEqual(NONE);
  expect((await verify(foreign)).state).toBe('ACTIVE');
});

test('a delayed call is carried out while its answer waits, and delays no other call', async () => {
  await supplier.put(PATH, { fault: 'DELAY', calls: 1, delayMs: 120_000 });
  const pack = take();
  const giveUp = new AbortController();
  const path = '/WS_SINGLE_TRANSACTIONS_V1/SinglePackServiceV50';
  const delayed = soap.post(path, soap.xml('G120', pack), { signal: giveUp.signal }).catch(({ name }) => name);
  await eventually(async () => (await marks())?.includes('DELAY'), 'the delayed call');
  expect((await verify(pack)).reason).toBe('SUPPLIED');
  giveUp.abort();
  expect(await delayed).toBe('AbortError');
  await supplier.put(PATH, { fault: 'DELAY', calls: 1, delayMs: 20 });
  expect((await verify()).code).toBe('SUCCESS');
});

test('the change is stored even when the reply is lost', async () => {
  await supplier.put(PATH, { fault: 'LOST_REPLY', calls: 1 });
  const pack = take();
  await expect(soap.send('G120', pack)).rejects.toThrow(/hang up|ECONNRESET/);
  expect(await marks()).toEqual(['LOST_REPLY']);
  expect((await verify(pack)).reason).toBe('SUPPLIED');
});

test('a slow bulk’s result comes after the delay, or when the condition ends', async () => {
  await supplier.put(`${PATH}/slow-bulks`, { delayMs: 10 * MINUTE });
  const { trxId } = await soap.send('G115', [take()]);
  await eventually(async () => (await supplier.log({ search: trxId }))[0].bulk.processed, 'the bulk');
  expect([(await soap.send('G188', trxId)).code, await marks()]).toEqual(['FE_TX_02', ['SLOW_BULK']]);
  portal.advance(11 * MINUTE);
  expect((await soap.send('G188', trxId)).code).toBe('SUCCESS');
  const second = await soap.send('G115', [take()]);
  expect(await supplier.delete(`${PATH}?only=SLOW_BULK`)).toEqual(NONE);
  expect((await soap.result('G188', second.trxId)).code).toBe('SUCCESS');
});

test('the password gives a warning, then expires, and G445 fixes that', async () => {
  await supplier.put(`${PATH}/password`, { stage: 'LAST_DAYS' });
  expect(await verify()).toMatchObject({ code: 'SUCCESS', notifications: ['AU_02'] });
  await supplier.put(`${PATH}/password`, { stage: 'EXPIRED' });
  expect([(await verify()).code, await marks()]).toEqual(['FE_AU_11', ['PASSWORD']]);
  await supplier.delete(PATH);
  expect(await verify()).toMatchObject({ code: 'SUCCESS', notifications: [] });
  await supplier.put(`${PATH}/password`, { stage: 'EXPIRED' });
  const password = 'Another-Harbour-72!';
  expect((await soap.send('G445', [soap.settings.password, password])).code).toBe('SUCCESS');
  soap = soap.with({ password });
  expect([(await verify()).code, await supplier.get(PATH)]).toEqual(['SUCCESS', NONE]);
});

test('new terms give a notification, then block calls, and G483 fixes that', async () => {
  await supplier.put(`${PATH}/terms`, { stage: 'WAITING' });
  expect(await verify()).toMatchObject({ code: 'SUCCESS', notifications: ['PMS_01'] });
  expect(await supplier.delete(`${PATH}?only=TERMS`)).toEqual(NONE);
  const { terms } = await supplier.put(`${PATH}/terms`, { stage: 'OVERDUE' });
  expect([(await verify()).code, await marks()]).toEqual(['FE_AU_23', ['TERMS']]);
  expect((await soap.send('G483', terms.version)).code).toBe('SUCCESS');
  expect([(await verify()).code, await supplier.get(PATH)]).toEqual(['SUCCESS', NONE]);
});

test('with the password expired and the terms overdue, G445 and then G483 restore access', async () => {
  const stuck = await portal.connectedSupplier();
  await stuck.put(`${PATH}/password`, { stage: 'EXPIRED' });
  const { terms } = await stuck.put(`${PATH}/terms`, { stage: 'OVERDUE' });
  const password = 'Changed-pass-2';
  expect((await stuck.soap.send('G483', terms.version)).code).toBe('FE_AU_11');
  expect((await stuck.soap.send('G445', [stuck.soap.settings.password, password])).code).toBe('SUCCESS');
  expect((await stuck.soap.send('G483', terms.version, { password })).code).toBe('SUCCESS');
});

test('an expired certificate is refused until the condition ends or a new one is fetched', async () => {
  expect((await supplier.put(`${PATH}/certificate`)).certificateExpired).toBe(true);
  await supplier.put(`${PATH}/certificate`);
  expect([(await verify()).code, await marks()]).toEqual(['FE_PKI_01', ['CERTIFICATE']]);
  await supplier.delete(PATH);
  expect((await verify()).code).toBe('SUCCESS');
  await supplier.put(`${PATH}/certificate`);
  await supplier.post('/user/sandbox/new-tan', { currentPassword: supplier.password });
  const tan = factIn(await portal.mail(supplier.email, /TAN/), 'TAN');
  soap = await portal.fetchCertificate({ userId: soap.settings.userId, password: soap.settings.password, tan });
  expect([(await verify()).code, await supplier.get(PATH)]).toEqual(['SUCCESS', NONE]);
});

test('a change that was moved past the undo limit cannot be undone until the condition ends', async () => {
  const pack = take();
  const body = { serialNumber: pack.serialNumber };
  expect((await supplier.call('POST', `${PATH}/aged-packs`, { body })).body.fields.serialNumber).toMatch(
    /no change that could be undone/,
  );
  await soap.send('G120', pack);
  expect((await other.call('POST', `${PATH}/aged-packs`, { body })).body.fields.serialNumber).toMatch(
    /None of your sets/,
  );
  expect((await supplier.post(`${PATH}/aged-packs`, body)).agedPacks).toEqual([pack.serialNumber]);
  expect([(await soap.send('G121', pack)).code, await marks()]).toEqual(['NC_PCK_20', ['AGED_PACK']]);
  expect(await supplier.delete(PATH)).toEqual(NONE);
  expect((await soap.send('G121', pack)).code).toBe('SUCCESS');
});

test('a recall shows on the batch’s packs, and a reset puts every pack back as issued', async () => {
  const states = async () => (await supplier.get('/std-test-package/packs', { packageId: set.id, limit: 100 })).docs;
  const issued = await states();
  const [early, late] = [set.active[1], take()];
  for (const pack of [early, late]) await soap.send('G130', pack);
  const { batchId } = early;
  expect((await other.call('POST', `${PATH}/recalls`, { body: { batchId } })).status).toBe(400);
  expect((await supplier.post(`${PATH}/recalls`, { batchId })).recalledBatches).toEqual([batchId]);
  expect([(await verify()).reason, await marks()]).toEqual(['RECALLED', ['RECALL']]);
  expect((await other.call('POST', `/std-test-package/reset/${set.id}`)).status).toBe(404);
  await supplier.post(`/std-test-package/reset/${set.id}`);
  expect([await states(), await supplier.get(PATH)]).toEqual([issued, NONE]);
  expect((await soap.send('G120', late)).code).toBe('SUCCESS');
  expect((await soap.send('G121', set.of('SUPPLIED_LONG_AGO')[0])).code).toBe('NC_PCK_20');
});

test('no condition helps a baseline step to pass', async () => {
  const details = { testCaseName: 'Run', productName: 'Till', productVersion: '1.0', endCustomers: ['PHARMACY'] };
  const { id } = await supplier.post('/baseline/package/create', details);
  const { steps } = await supplier.get(`/baseline/package/download/${id}`, undefined, { format: 'json' });
  const [{ packs }] = steps;
  for (const path of ['aged-packs', 'recalls']) {
    const { body } = await supplier.call('POST', `${PATH}/${path}`, { body: packs[0] });
    expect(body.message.join()).toMatch(/belongs to a baseline/);
  }
  expect((await supplier.call('POST', `/std-test-package/reset/${id}`)).status).toBe(404);
  await supplier.put(PATH, { fault: 'LOST_REPLY', calls: 1 });
  await expect(verify(packs[0])).rejects.toThrow();
  await supplier.put(PATH, { fault: 'ANSWER', returnCode: 'NMVS_SUCCESS', calls: 1 });
  await soap.send('G195', steps.find(({ operation }) => operation === 'G195').packs);
  const [{ grading }] = await supplier.get('/baseline/status/4user');
  expect(grading.cases[0].steps[0]).toMatchObject({
    verdict: 'FAILED',
    actual: expect.stringContaining('lost the reply'),
  });
  expect(grading.cases.at(-1).steps[0]).toMatchObject({
    verdict: 'FAILED',
    actual: expect.stringContaining('a sandbox condition gave this answer'),
  });
});

test('a value over a limit is told the limit, and an API token may set conditions', async () => {
  const pipeline = portal.as((await supplier.post('/user/api-tokens', { name: 'CI' })).token);
  const { body } = await pipeline.call('PUT', PATH, { body: { fault: 'DELAY', calls: 10_001, delayMs: 120_001 } });
  expect(body.fields).toEqual({ calls: 'Must not exceed 10000.', delayMs: 'Must not exceed 120000.' });
  expect((await pipeline.put(PATH, { fault: 'OUTAGE', calls: 5 })).fault.calls).toBe(5);
  expect(await pipeline.put(PATH, { fault: 'OUTAGE', calls: 0 })).toEqual(NONE);
});
