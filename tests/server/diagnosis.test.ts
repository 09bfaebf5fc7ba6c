import { randomUUID } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { beforeAll, expect, test } from 'vitest';
import { FAULT_GENERATORS, requestWithFaults, seededRandom, unrelated } from '../../bench/generate-faults.ts';
import { eventually, product } from '../support/portal-client.ts';
import { pathOf, serviceOf } from '../support/soap-client.ts';
import { MINUTE, useSharedPortal } from '../support/test-portal.ts';
import { retype } from '../support/windows-keyboards.ts';

const portal = useSharedPortal();
let supplier;
let soap;
let set;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
  soap = supplier.soap;
  set = await supplier.createSet({ packCount: 3000 });
});

const take = () => set.active.pop();
const invert = (text) => text.replace(/[a-z]/gi, (c) => (c < 'a' ? c.toLowerCase() : c.toUpperCase()));
const upperCased = (pack) => ({ ...pack, serialNumber: pack.serialNumber.toUpperCase() });
const causesOf = (diagnosis) => diagnosis?.faults.map(({ cause }) => cause).sort() ?? [];

/** Only an empty queue shows that a call will get no diagnosis. */
const diagnosisDone = ({ id } = supplier) =>
  eventually(
    async () => (await portal.rows(sql`select 1 from diagnosis_queue where account_id = ${id} limit 1`)).length === 0,
    'diagnosis',
  );

async function latest() {
  await diagnosisDone();
  return (await supplier.log({ limit: 1, bodies: false }))[0];
}

async function diagnose(code, subject, edit = (xml) => xml, options = {}) {
  await soap.post(pathOf(serviceOf(code)), edit(soap.xml(code, subject, options)));
  return latest();
}

async function itemCauses(code, packs) {
  const { trxId } = await soap.send(code, packs);
  await soap.result(code === 'G195' ? 'G196' : 'G188', trxId);
  await diagnosisDone();
  const { docs } = await supplier.get(`/sandbox/transactions/${trxId}/items`, { limit: 100 });
  return {
    causes: docs.map(({ diagnosis }) => causesOf(diagnosis).join()),
    call: (await supplier.log({ search: trxId }))[0],
  };
}

test('a diagnosis shows both values, marks what differs, names what is invisible and says what to change', async () => {
  const pack = take();
  const call = await diagnose('G110', {
    ...pack,
    batchId: invert(pack.batchId),
    serialNumber: `${pack.serialNumber}\u001d`,
  });
  expect(call.returnCode).toBe('NMVS_TE_XM_01');
  expect(causesOf(call.diagnosis)).toEqual(['CASE_INVERTED', 'EXTRA_CHARACTERS']);
  for (const part of [
    `"${invert(pack.batchId)}"`,
    `holds "${pack.batchId}"`,
    `${pack.serialNumber}[GS, ASCII 29]`,
    'Caps Lock',
  ])
    expect(call.diagnosis.message).toContain(part);
  expect(call.diagnosis.values[0].sent).toEqual([
    { text: pack.serialNumber, differs: false, invisible: false },
    { text: 'GS, ASCII 29', differs: true, invisible: true },
  ]);
});

test('every kind of generated fault is named, and unrelated values are not', async () => {
  const dice = seededRandom(7);
  const labels = [...set.of('ACTIVE_SPECIAL_CHARACTERS'), ...set.of('ACTIVE_DAY_ZERO'), ...set.active.slice(0, 10)];
  const toXml = (pack) => soap.xml('G110', pack, { clientTrxId: 'generated' });
  const kinds = Object.keys(FAULT_GENERATORS).flatMap((kind) => Array(4).fill(kind));
  for (const kind of kinds) {
    let xml;
    while (!xml) xml = requestWithFaults(dice.pick(labels), [kind], dice, toXml);
    await soap.post(pathOf('SinglePack'), xml);
  }
  await diagnosisDone();
  const rows = (await supplier.log({ limit: kinds.length, bodies: false })).reverse();
  // Packs are random, and for a few of them two kinds of fault give the same value.
  const missed = rows.filter((row, index) => row.diagnosis?.cause !== kinds[index]);
  expect(missed.length, JSON.stringify(missed)).toBeLessThanOrEqual(kinds.length * 0.05);
  expect(new Set(rows.map((row) => row.diagnosis?.cause))).toEqual(new Set(kinds));

  const unrelatedPacks = Array.from({ length: 600 }, () => ({ ...unrelated(take(), dice), operation: 'G110' }));
  expect((await itemCauses('G195', unrelatedPacks)).call.diagnosis?.packCount ?? 0).toBeLessThanOrEqual(1);
});

test('a layout is recognised in digits too, and both sides are named', async () => {
  const pack = take();
  const typed = Object.fromEntries(
    ['productCode', 'batchId', 'expiryDate', 'serialNumber'].map((field) => [
      field,
      retype(pack[field], 'French', 'German'),
    ]),
  );
  const { diagnosis, testSets } = await diagnose('G110', { ...pack, ...typed });
  expect(diagnosis.cause).toBe('KEYBOARD_LAYOUT');
  // Both AZERTY layouts fit, and this supplier writes software for Belgium.
  expect(diagnosis.message).toMatch(/scanner is set to Belgian AZERTY, the computer to German QWERTZ.*French AZERTY/);
  // No value in the request belongs to the set, so it was the diagnosis that linked the call to it.
  expect(testSets).toMatchObject([{ id: set.id }]);
});

test('packs that are wrong on purpose get no diagnosis unless they were also sent wrongly', async () => {
  const asIssued = set.packs
    .filter(({ scenario }) => scenario !== 'ACTIVE')
    .map((pack) => ({ ...pack, operation: 'G120' }));
  const usable = asIssued.filter(({ scenario }) => !/^ACTIVE|INTERMARKET/.test(scenario));
  expect((await itemCauses('G195', usable)).causes).toEqual(usable.map(() => ''));
  expect((await diagnose('G110', upperCased(set.of('UNKNOWN_SERIAL')[0]))).diagnosis.cause).toBe('CASE_CHANGED');
});

test('another supplier’s packs are not used for a diagnosis', async () => {
  const other = await portal.connectedSupplier();
  await other.soap.send('G110', upperCased(take()));
  await diagnosisDone(other);
  expect(await other.log()).toMatchObject([{ returnCode: 'NMVS_NC_PC_01' }]);
  expect((await other.log())[0].diagnosis).toBeUndefined();
});

test('items of bulks are diagnosed one by one', async () => {
  const [ofOtherBatch, another] = set.of('ACTIVE_DAY_ZERO');
  const { causes, call } = await itemCauses('G115', [
    take(),
    ofOtherBatch,
    upperCased(take()),
    upperCased(another),
    set.of('UNKNOWN_SERIAL')[0],
  ]);
  expect(causes).toEqual(['', 'MIXED_BATCHES', 'CASE_CHANGED', 'CASE_CHANGED,MIXED_BATCHES', '']);
  expect(call.diagnosis).toMatchObject({ cause: 'MIXED_BATCHES', packCount: 3 });
  const twice = { ...take(), operation: 'G120' };
  const manual = { ...upperCased(take()), operation: 'G122' };
  expect((await itemCauses('G195', [twice, twice, manual])).causes).toEqual(['', 'REPEATED_REQUEST', 'CASE_CHANGED']);
});

test('the invalid pack in a large bulk is found, even beyond the part that the log keeps', async () => {
  const items = [...set.active, ...set.active.slice(0, 1500)].map((pack) => ({ ...pack, operation: 'G110' }));
  const { serialNumber } = items.at(-2);
  items.at(-2).serialNumber = `]d2${serialNumber}`;
  expect(soap.xml('G195', items).indexOf(']d2')).toBeGreaterThan(2 ** 20);
  const { returnCode, diagnosis } = await diagnose('G195', items);
  expect([returnCode, diagnosis.cause]).toEqual(['NMVS_TE_XM_02', 'EXTRA_CHARACTERS']);
  expect(diagnosis.message).toContain(`holds "${serialNumber}"`);
});

test('a repeat is named only where an earlier call did the same', async () => {
  const pack = take();
  await soap.send('G120', pack, { clientTrxId: 'the-first-try' });
  const again = await diagnose('G120', pack, undefined, { subUserId: '?' });
  expect(causesOf(again.diagnosis)).toEqual(['PLACEHOLDER_LEFT_IN', 'REPEATED_REQUEST']);
  expect(again.diagnosis.message).toContain('the-first-try');
  expect((await diagnose('G130', pack)).diagnosis).toBeUndefined();
  expect((await diagnose('G121', pack)).diagnosis).toBeUndefined();
  expect((await diagnose('G121', pack)).diagnosis.cause).toBe('REPEATED_REQUEST');
});

test('faults outside the pack’s fields are named as well', async () => {
  const causeOf = async (...request) => causesOf((await diagnose(...request)).diagnosis).join();
  const same = undefined;
  expect(await causeOf('G121', take(), same, { ref: randomUUID() })).toBe('TRANSACTION_ID');
  expect(await causeOf('G121', take(), same, { ref: '?' })).toBe('PLACEHOLDER_LEFT_IN');
  expect(await causeOf('G110', take(), same, { userId: soap.settings.userId.toLowerCase() })).toBe('CASE_CHANGED');
  expect(await causeOf('G110', take(), (xml) => xml.replace('"Sample"', '"Smith & Sons"'))).toBe('XML_ESCAPING');
  expect(await causeOf('G110', take(), (xml) => xml.replace('<t:Password>', '<t:Password>a&b '))).toBe('XML_ESCAPING');
  expect(await causeOf('G110', take(), (xml) => xml.replace('</t:Password>', ''))).toBe('');
  expect(
    await causeOf('G110', take(), (xml) => xml.replace('</t:Auth>', '<!-- <t:SubUserId>?</t:SubUserId> --></t:Auth>')),
  ).toBe('');
  expect(await causeOf('G110', take(), (xml) => xml.slice(0, -40))).toBe('');
});

test('values of any length or content are logged, and later calls are still diagnosed', async () => {
  const pack = take();
  for (const value of [
    '',
    '0'.repeat(900_000),
    '\0'.repeat(50),
    '😀'.repeat(70),
    '<!--'.repeat(100_000),
    ' sn="'.repeat(100_000),
    '&#xD800;',
  ]) {
    const { status } = await soap.post(
      pathOf('SinglePack'),
      soap.xml('G110', { ...pack, batchId: 'HERE' }).replace('HERE', () => value),
    );
    expect(status).toBe(500);
  }
  expect((await diagnose('G110', upperCased(pack))).diagnosis.cause).toBe('CASE_CHANGED');
});

test('a failure inside diagnosis loses no call and changes no answer', async ({ onTestFinished }) => {
  const { db } = portal.platform;
  await db.execute(sql`alter table diagnoses add constraint broken check (false) not valid`);
  const repair = () => db.execute(sql`alter table diagnoses drop constraint if exists broken`);
  onTestFinished(repair);
  const answer = await soap.send('G110', upperCased(take()));
  await eventually(() => portal.logged.some((line) => line.includes('"job":"diagnose-calls"')), 'the job to fail');
  expect([answer.code, (await soap.send('G120', take())).code]).toEqual(['NC_PC_02', 'SUCCESS']);
  expect((await supplier.log({ search: answer.trxId }))[0]).not.toHaveProperty('diagnosis');
  await repair();
  portal.advance(MINUTE);
  await diagnosisDone();
  expect((await supplier.log({ search: answer.trxId }))[0].diagnosis.cause).toBe('CASE_CHANGED');
});

test('a set’s summary counts outcomes and causes, and warns of habits', async () => {
  const own = await supplier.createSet();
  const summary = () => supplier.get('/std-test-package/summary', { packageId: own.id });
  expect(await summary()).toMatchObject({ periods: [], causes: [], warnings: [] });
  const [first, second, ...rest] = own.active;
  await soap.send('G110', upperCased(first));
  await soap.send('G110', upperCased(first));
  await soap.send('G110', { ...second, productCode: second.productCode.slice(1) });
  const bulk = await soap.send('G115', rest);
  await eventually(async () => (await latest()).bulk.processed > 0, 'the bulk');
  expect((await summary()).warnings).toEqual([]);

  portal.advance(10 * MINUTE);
  const third = await soap.send('G110', upperCased(first));
  for (let tries = 0; tries < 3; tries += 1) await soap.send('G110', first, { password: 'Not-the-password-1' });
  await diagnosisDone();
  const { periods, periodMs, causes, warnings } = await summary();
  const total = (outcome) => periods.reduce((sum, period) => sum + period[outcome], 0);
  expect([periodMs, ...['SUCCESS', 'ALERT', 'REFUSED'].map(total)]).toEqual([MINUTE, 1, 3, 4]);
  expect(periods[5]).toMatchObject({ SUCCESS: 0, ALERT: 0, REFUSED: 0 });
  expect(causes).toEqual([
    { cause: 'CASE_CHANGED', count: 3 },
    { cause: 'LEADING_ZEROS_LOST', count: 1 },
  ]);
  expect(warnings).toMatchObject([
    { habit: 'RESULT_NOT_FETCHED', count: 1, nmvsTrxId: bulk.trxId },
    { habit: 'REFUSED_REQUEST_REPEATED', count: 3, nmvsTrxId: third.trxId },
    { habit: 'WRONG_PASSWORD_REPEATED', count: 3 },
  ]);
  await soap.result('G188', bulk.trxId);
  expect((await summary()).warnings.map(({ habit }) => habit)).not.toContain('RESULT_NOT_FETCHED');
});

test('a wrongly sent pack is a failed attempt at its baseline step', async () => {
  const details = { testCaseName: 'Run', productName: 'Till', productVersion: '1.0', endCustomers: ['PHARMACY'] };
  const { id } = await supplier.post('/baseline/package/create', details);
  const [{ packs }] = (await supplier.get(`/baseline/package/download/${id}`, undefined, { format: 'json' })).steps;
  const firstStep = async () => (await supplier.get('/baseline/status/4user'))[0].grading.cases[0].steps[0];
  const { nmvsTrxId } = await diagnose('G110', upperCased(packs[0]));
  expect(await firstStep()).toMatchObject({ verdict: 'FAILED', nmvsTrxId });
  await soap.send('G110', packs[0]);
  expect((await firstStep()).verdict).toBe('PASSED');
});

test('a change by another of the company’s users is named as that, and not as a repeat', async () => {
  const other = await supplier.addSandboxUser();
  const pack = take();
  await other.send('G120', pack, { clientTrxId: 'at-the-other-till' });
  for (const operation of ['G120', 'G121']) {
    const { diagnosis } = await diagnose(operation, pack);
    expect(causesOf(diagnosis)).toEqual(['ANOTHER_USER']);
    expect(diagnosis.message).toMatch(new RegExp(`${other.settings.userId} .* G120 .*at-the-other-till`));
  }
  expect((await diagnose('G130', pack)).diagnosis).toBeUndefined();
});

test('an answer that a condition gave is not blamed on the pack’s values', async ({ onTestFinished }) => {
  onTestFinished(() => supplier.delete('/sandbox/conditions'));
  const mistyped = upperCased(set.of('INTERMARKET')[0]);
  await supplier.put('/sandbox/conditions/hub', { returnCode: 'NMVS_TE_REQ_04' });
  await supplier.put('/sandbox/conditions', { fault: 'ANSWER', returnCode: 'NMVS_NC_PC_02', calls: 1 });
  for (const expected of ['NMVS_NC_PC_02', 'NMVS_TE_REQ_04']) {
    const { returnCode, diagnosis } = await diagnose('G110', mistyped);
    expect([returnCode, diagnosis]).toEqual([expected, undefined]);
  }
});

test('the layout of the supplier’s country is named first, beside a value that nothing explains', async () => {
  const portuguese = await portal.connectedSupplier({ software: [product('pt')] });
  const [pack] = (await portuguese.createSet()).of('ACTIVE_SPECIAL_CHARACTERS');
  const serialNumber = retype(pack.serialNumber, 'US', 'Portuguese');
  await portuguese.soap.send('G110', { ...pack, serialNumber, expiryDate: '470707' });
  await diagnosisDone(portuguese);
  const [{ diagnosis }] = await portuguese.log();
  expect(diagnosis.faults.map(({ cause }) => cause)).toEqual(['KEYBOARD_LAYOUT', 'VALUE_DIFFERS']);
  expect(diagnosis.message).toContain('the scanner is set to US, the computer to Portuguese.');
});
