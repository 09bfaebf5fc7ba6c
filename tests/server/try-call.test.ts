import { beforeAll, expect, test } from 'vitest';
import { startBaseline } from '../support/baseline.ts';
import { answersPacks } from '../support/checks.ts';
import { eventually } from '../support/portal-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
let supplier;
let set;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
  set = await supplier.createSet();
});

const take = () => set.active.pop();
const send = (body, caller = supplier) => caller.post('/sandbox/send', body);
const codeOf = async (body) => (await send(body)).returnCode;
async function refusal(body) {
  const { status, body: error } = await supplier.call('POST', '/sandbox/send', { body });
  return `${status} ${error.message}`;
}

test('a call from the portal changes the pack, and is marked in the set’s log', async () => {
  const pack = take();
  const { token } = await supplier.post('/user/api-tokens', { name: 'Pipeline' });
  const result = await send({ operation: 'G120', packs: [pack] }, portal.as(token));
  expect(result).toMatchObject({
    returnCode: 'NMVS_SUCCESS',
    businessProcessId: 'G120',
    sentByPortal: true,
    userId: supplier.soap.settings.userId,
    testSets: [{ id: set.id }],
    outputData: expect.stringContaining('SUPPLIED'),
  });
  expect(await supplier.get(`/sandbox/transactions/${result.nmvsTrxId}`)).toEqual(result);
  expect((await supplier.soap.send('G121', pack)).code).toBe('SUCCESS');
  expect((await supplier.log({ search: pack.serialNumber })).map((call) => call.sentByPortal)).toEqual([
    undefined,
    true,
  ]);
  expect(await supplier.log({ search: pack.serialNumber, sentByPortal: true })).toHaveLength(1);
});

test('every kind of request can be written, and a wrong value comes back with its diagnosis', async () => {
  const [special] = set.of('ACTIVE_SPECIAL_CHARACTERS');
  const { batchId: _batch, expiryDate: _expiry, ...manual } = take();
  for (const body of [
    { operation: 'ping' },
    { operation: 'G482', packs: null, ticket: null, xml: null, userId: null },
    { operation: 'g112', packs: [manual] },
    { operation: 'G110', packs: [special] },
    { operation: 'G110', packs: set.of('PPN').slice(0, 1) },
    { operation: 'G101', packs: [special] },
  ])
    expect(await codeOf(body), body.operation).toBe('NMVS_SUCCESS');
  const twice = take();
  const items = ['G120', 'G121', 'G122', 'G123'].map((operation) => ({ ...twice, operation }));
  for (const [operation, packs, result] of [
    ['G195', items, 'G196'],
    ['G115', [take(), take()], 'G188'],
  ]) {
    const { nmvsTrxId: ticket } = await send({ operation, packs });
    await eventually(async () => (await codeOf({ operation: result, ticket })) === 'NMVS_SUCCESS', 'the result');
    expect((await supplier.get(`/sandbox/transactions/${ticket}`)).bulk).toMatchObject({
      total: packs.length,
      failed: 0,
    });
  }
  const wrong = await send({ operation: 'G110', packs: [{ ...special, serialNumber: `${special.serialNumber}"/>` }] });
  expect(wrong).toMatchObject({ returnCode: 'NMVS_TE_XM_02', diagnosis: { cause: 'EXTRA_CHARACTERS' } });
  expect(wrong.problem).toMatch(/^Pack\/@sn is /);
});

test('a logged request can be sent again as XML, in its own version and as its own user', async () => {
  const other = await supplier.addSandboxUser();
  const pack = take();
  const { trxId } = await other.send('G110', pack, { version: 'v4' });
  const { inputData } = await supplier.get(`/sandbox/transactions/${trxId}`);
  expect(await send({ xml: inputData.replaceAll('G110', 'G120') })).toMatchObject({
    returnCode: 'NMVS_SUCCESS',
    version: 'v4',
    userId: other.settings.userId,
  });
  expect(await codeOf({ operation: 'G121', packs: [pack] })).toBe('NMVS_NC_PCK_21');
  expect(await codeOf({ operation: 'G121', packs: [pack], userId: other.settings.userId })).toBe('NMVS_SUCCESS');
  expect(await codeOf({ xml: inputData.slice(0, -20) })).toBe('NMVS_TE_XM_01');

  const outsider = await portal.connectedSupplier();
  expect((await send({ xml: inputData }, outsider)).returnCode).toBe('NMVS_FE_AU_01');
  const body = { operation: 'ping', userId: other.settings.userId };
  expect((await outsider.call('POST', '/sandbox/send', { body })).status).toBe(404);
});

test('the user’s role, lock, password and conditions apply', async () => {
  const soap = await supplier.addSandboxUser({ name: 'Counter', role: 'PHARMACY' });
  const { userId, password } = soap.settings;
  const verify = { operation: 'G110', packs: [take()], userId };
  expect(await codeOf({ ...verify, operation: 'G140' })).toBe('NMVS_FE_AU_03');
  await supplier.put('/sandbox/conditions', { fault: 'OUTAGE', calls: 1, userId });
  expect(await codeOf(verify)).toBe('NMVS_TE_REQ_01');
  await supplier.put('/sandbox/conditions/password', { stage: 'EXPIRED', userId });
  expect(await codeOf(verify)).toBe('NMVS_FE_AU_11');

  const change = (old) => ({ xml: soap.xml('G445', [old, 'Another-password-7'], { password: old }) });
  for (let tries = 0; tries < 4; tries += 1) expect(await codeOf(change('Not-the-password-1'))).toBe('NMVS_FE_AU_01');
  const changed = await send(change(password));
  expect([changed.returnCode, changed.inputData.includes('Another-password-7')]).toEqual(['NMVS_SUCCESS', false]);

  // The portal's call does not reset the count of wrong passwords.
  for (let tries = 0; tries < 4; tries += 1) {
    expect(await codeOf(verify)).toBe('NMVS_SUCCESS');
    await soap.send('G110', take(), { password: 'Not-the-password-1' });
  }
  expect(await codeOf(verify)).toBe('NMVS_FE_AU_02');
});

test('the portal sends nothing about a run, and nothing that it sends counts toward one', async () => {
  const run = await startBaseline(supplier, { practice: true, checks: ['ANSWERS', 'CREDENTIALS'] });
  const [pack] = run.steps[0].packs;
  const [secret] = await answersPacks(supplier, run.id);
  const bulk = await run.send(run.step('G195', 'T1'));
  const { userId } = (await supplier.addSandboxUser()).settings;
  await supplier.post('/baseline/package/start-credentials', { packageId: run.id, userId });
  const runLog = async () => (await supplier.get('/baseline/package/result', { packageId: run.id })).totalDocs;
  const before = await runLog();
  for (const body of [
    { operation: 'G110', packs: [pack] },
    { operation: 'G110', packs: [secret] },
    { operation: 'G101', packs: [pack] },
    { operation: 'G110', packs: [{ ...secret, serialNumber: 'Other' }] },
    { operation: 'G195', packs: [...Array(30).fill(set.active[0]), pack] },
    { operation: 'G196', ticket: bulk.trxId },
    { xml: supplier.soap.xml('G110', pack).slice(0, -20) },
  ])
    expect(await refusal(body)).toMatch(/^409 .*practice run "Baseline"/);
  expect(await refusal({ operation: 'G483', userId })).toMatch(/^409 The CREDENTIALS check/);

  const nearly = await send({
    operation: 'G110',
    packs: [{ ...take(), serialNumber: pack.serialNumber.slice(0, -1) }],
  });
  expect(nearly.diagnosis.cause).toBe('TRUNCATED');
  await send({ xml: supplier.soap.xml('G482', undefined, { software: 'Baseline' }) });
  await send({ operation: 'G482', userId });
  expect(await runLog()).toBe(before);
  expect((await run.gradeOf(run.steps[0])).verdict).toBe('NOT_RUN');
});

test('a request that cannot be written is refused with its cause, and is not logged', async () => {
  const pack = take();
  const logged = async () => (await supplier.get('/sandbox/transactions', { limit: 1 })).totalDocs;
  const before = await logged();
  for (const [body, cause] of [
    [{}, /^400 operation: Name an operation/],
    [{ operation: 'G999' }, /^400 operation: There is no operation G999/],
    [{ operation: 'G132', packs: [pack] }, /^400 .* only as a pack’s operation/],
    [{ operation: 'G110' }, /^400 packs: G110 takes exactly one/],
    [{ operation: 'G110', packs: [{ ...pack, batchId: null }] }, /^400 packs.0.batchId/],
    [{ operation: 'G195', packs: [{ ...pack, operation: 'G115' }] }, /^400 packs.0.operation/],
    [{ operation: 'G115', packs: Array(1001).fill(pack) }, /^400 packs/],
    [{ operation: 'G188' }, /^400 ticket/],
    [{ operation: 'G110', xml: '<a/>' }, /^400 xml: Send either/],
    [{ ticket: 'a-ticket', xml: '<a/>' }, /^400 xml: Send either/],
    [{ operation: 'G615' }, /^409 The portal does not send G615/],
  ])
    expect(await refusal(body)).toMatch(cause);
  expect(await logged()).toBe(before);
  expect((await (await portal.supplier()).call('POST', '/sandbox/send', { body: { operation: 'ping' } })).status).toBe(
    409,
  );
});

test('the log and its download refuse a year that the database cannot hold', async () => {
  for (const q of [{ from: '0000-01-01T00:00:00Z' }, { to: '9999-12-31T23:59:59-01:00' }]) {
    expect((await supplier.call('GET', '/sandbox/transactions', { q })).status).toBe(400);
    expect((await supplier.call('GET', '/sandbox/log.csv', { query: q })).status).toBe(400);
  }
});
