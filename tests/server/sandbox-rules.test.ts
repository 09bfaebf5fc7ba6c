import { beforeAll, describe, expect, test } from 'vitest';
import { playRandomOperations } from '../support/pack-model.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { HOUR, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
let supplier;
let soap;
let set;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
  soap = supplier.soap;
  set = await supplier.createSet({ packCount: 20 });
});

const unusedPack = () => set.active.pop();
const summary = ({ code, state, reason, alert }) => [code, state, reason, alert && 'alert'].filter(Boolean).join(' ');
const ask = async (code, pack, options) => summary(await soap.send(code, pack, options));

test.each(
  Object.entries({
    ACTIVE: 'SUCCESS ACTIVE',
    ACTIVE_DAY_ZERO: 'SUCCESS ACTIVE',
    ACTIVE_SPECIAL_CHARACTERS: 'SUCCESS ACTIVE',
    SUPPLIED_ELSEWHERE: 'SUCCESS INACTIVE SUPPLIED',
    LOCKED_ELSEWHERE: 'SUCCESS INACTIVE LOCKED',
    SUPPLIED_LONG_AGO: 'SUCCESS INACTIVE SUPPLIED',
    DESTROYED: 'SUCCESS INACTIVE DESTROYED',
    STOLEN: 'SUCCESS INACTIVE STOLEN',
    EXPIRED: 'SUCCESS INACTIVE EXPIRED',
    RECALLED: 'SUCCESS INACTIVE RECALLED',
    WITHDRAWN: 'SUCCESS INACTIVE WITHDRAWN',
    INTERMARKET: 'SUCCESS ACTIVE',
    UNKNOWN_PRODUCT: 'NC_PC_01 UNKNOWN',
    UNKNOWN_BATCH: 'FE_LOT_03 UNKNOWN alert',
    UNKNOWN_SERIAL: 'NC_PC_02 UNKNOWN alert',
    WRONG_BATCH: 'FE_LOT_13 UNKNOWN alert',
    WRONG_EXPIRY: 'FE_LOT_12 UNKNOWN alert',
  }),
)('verifying %s answers %s', async (scenario, expected) => {
  expect(await ask('G110', set.of(scenario)[0])).toBe(expected);
});

test('random operations by two users, singly and in bulks, follow the rules', async () => {
  expect((await playRandomOperations(portal, 1)).length).toBeGreaterThan(3);
});

test('a pack is looked up by its exact serial number, within its scheme and product', async () => {
  const pack = unusedPack();
  expect(await ask('G110', { ...pack, scheme: 'PPN' })).toBe('NC_PC_01 UNKNOWN');
  expect(await ask('G110', { ...pack, serialNumber: pack.serialNumber.toUpperCase() })).toBe('NC_PC_02 UNKNOWN alert');
  expect(await ask('G110', { ...pack, serialNumber: set.of('INTERMARKET')[0].serialNumber })).toBe(
    'NC_PC_02 UNKNOWN alert',
  );
});

test('a repeated dispense gives no alert twice, and then gives one; an undo starts the count again', async () => {
  const pack = unusedPack();
  const answers = [];
  for (const code of ['G120', 'G120', 'G120', 'G120', 'G121', 'G120', 'G120'])
    answers.push(await soap.send(code, pack));
  expect(answers.map(({ code, alert }) => (alert ? `${code}!` : code))).toEqual([
    'SUCCESS',
    'NC_PCK_23',
    'NC_PCK_23',
    'NC_PCK_22!',
    'SUCCESS',
    'SUCCESS',
    'NC_PCK_23',
  ]);
  expect(await ask('G120', set.of('SUPPLIED_ELSEWHERE')[0])).toBe('NC_PCK_22 INACTIVE SUPPLIED alert');
});

test('the version of the request decides the return code', async () => {
  const [pack] = set.of('EXPIRED');
  expect([await ask('G120', pack), await ask('G120', pack, { version: 'v4' })]).toEqual([
    'NC_PCK_30 INACTIVE EXPIRED',
    'NC_PCK_22 INACTIVE EXPIRED',
  ]);
});

test('a pack of another market is flagged in the answer', async () => {
  const [, pack] = set.of('INTERMARKET');
  expect((await soap.send('G120', pack)).xml).toContain('<ns1:IntermarketFlag>true</ns1:IntermarketFlag>');
  expect(await ask('G120', pack)).toBe('NC_PCK_19 INACTIVE SUPPLIED alert');
});

describe('an undo', () => {
  test('needs something to undo, the same user, and the right reference', async () => {
    const pack = unusedPack();
    expect(await ask('G121', pack)).toBe('NC_PCK_29 ACTIVE');
    expect(await ask('G121', set.of('SUPPLIED_ELSEWHERE')[0])).toBe('NC_PCK_21 INACTIVE SUPPLIED alert');
    expect(await ask('G121', set.of('SUPPLIED_LONG_AGO')[0])).toBe('NC_PCK_20 INACTIVE SUPPLIED alert');
    await soap.send('G120', pack, { clientTrxId: 'the-dispense' });
    expect(await ask('G121', pack, { ref: 'another-call' })).toBe('FE_TX_05 INACTIVE SUPPLIED');
    expect(await ask('G121', pack, { ref: 'the-dispense' })).toBe('SUCCESS ACTIVE');
  });

  test('has 240 hours from the first dispense, even after a repeated one', async () => {
    const pack = unusedPack();
    await soap.send('G120', pack);
    portal.advance(200 * HOUR);
    expect(await ask('G120', pack)).toBe('NC_PCK_23 INACTIVE SUPPLIED');
    portal.advance(41 * HOUR);
    expect(await ask('G121', pack)).toBe('NC_PCK_20 INACTIVE SUPPLIED alert');
  });

  test('is refused once the batch has been recalled', async () => {
    const [pack] = (await supplier.createSet()).active;
    await soap.send('G120', pack);
    await supplier.post('/sandbox/conditions/recalls', { batchId: pack.batchId });
    expect(await ask('G121', pack)).toBe('NC_PCK_29 INACTIVE SUPPLIED');
  });
});

test('fifty dispenses of one pack at once give one success, and alerts with ids of their own', async () => {
  const pack = unusedPack();
  const answers = await Promise.all(Array.from({ length: 50 }, () => soap.send('G120', pack)));
  expect(answers.map(({ code }) => code).sort()).toEqual([
    ...Array(47).fill('NC_PCK_22'),
    'NC_PCK_23',
    'NC_PCK_23',
    'SUCCESS',
  ]);
  expect(new Set(answers.flatMap(({ xml }) => xml.match(/alertId="[^"]+"/) ?? [])).size).toBe(47);
  expect(await supplier.log({ search: pack.serialNumber })).toHaveLength(50);
});

test('another supplier’s packs are unknown, and stay unchanged', async () => {
  const pack = unusedPack();
  expect(summary(await demoSoapClient(portal.demo).send('G120', pack))).toBe('NC_PC_01 UNKNOWN');
  expect(await ask('G110', pack)).toBe('SUCCESS ACTIVE');
});

test('the answer has the literal form that real clients match', async () => {
  const pack = unusedPack();
  const { xml, headers, trxId } = await soap.send('G122', pack, { clientTrxId: 'literal-form', subUserId: 'till <3>' });
  expect(headers['content-type']).toBe('application/soap+xml; charset=utf-8');
  expect(trxId).toHaveLength(32);
  expect(xml.replace(/<ns1:Timestamp>[\d:.TZ-]{24}</, '<ns1:Timestamp><')).toBe(
    `<?xml version="1.0" encoding="UTF-8"?><soap:Envelope xmlns:soap="http://www.w3.org/2003/05/soap-envelope"><soap:Body>
<ns2:G122Response xmlns:ns2="urn:wsdltypes.nmvs.eu:v5.0" xmlns:ns1="urn:types.nmvs.eu:v5.0"><ns1:Header>
<ns1:Auth><ns1:ClientLoginId>SWS</ns1:ClientLoginId><ns1:UserId>${soap.settings.userId}</ns1:UserId><ns1:SubUserId>till &lt;3&gt;</ns1:SubUserId></ns1:Auth>
<ns1:Transaction><ns1:Language>eng</ns1:Language><ns1:ClientTrxId>literal-form</ns1:ClientTrxId><ns1:NMVSTrxId>${trxId}</ns1:NMVSTrxId><ns1:Timestamp></ns1:Timestamp></ns1:Transaction>
</ns1:Header><ns1:Body><ns1:Product><ns1:ProductCode ns1:scheme="GTIN">${pack.productCode}</ns1:ProductCode>
<ns1:Batch><ns1:Id>${pack.batchId}</ns1:Id><ns1:ExpDate>${pack.expiryDate}</ns1:ExpDate></ns1:Batch></ns1:Product>
<ns1:Pack ns1:sn="${pack.serialNumber}" ns1:state="INACTIVE"><ns1:Reason>SUPPLIED</ns1:Reason></ns1:Pack>
<ns1:ReturnCode ns1:code="NMVS_SUCCESS" ns1:desc="Successfully processed."/></ns1:Body></ns2:G122Response></soap:Body></soap:Envelope>`.replaceAll(
      '\n',
      '',
    ),
  );
  expect((await soap.send('G112', set.of('UNKNOWN_SERIAL')[0])).xml).toMatch(
    /<ns1:Batch><ns1:Id>\w+<\/ns1:Id><ns1:ExpDate>\d{6}</,
  );
});
