import { sql } from 'drizzle-orm';
import { strFromU8, unzipSync } from 'fflate';
import readExcelFile from 'read-excel-file/node';
import { beforeAll, describe, expect, test } from 'vitest';
import { labelOfScan } from '../support/read-label.ts';
import { pdfText, scanPdf } from '../support/read-pdf.ts';
import { pathOf } from '../support/soap-client.ts';
import { HOUR, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const FORM = { testCaseName: 'A set', productName: 'Till', productVersion: '1.0' };
let supplier;
let set;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
  set = await supplier.createSet({ testCaseName: '=cmd|"Żółć" Ελληνικά/../x' });
});

const download = (id, format) =>
  portal.call('GET', `/std-test-package/download/${id}`, {
    query: { token: supplier.downloadToken, ...(format && { format }) },
  });

test('a set has 20 active packs in one batch, with values that show scanner and spreadsheet faults', () => {
  expect(set.active).toHaveLength(20);
  expect(new Set(set.active.map(({ batchId }) => batchId)).size).toBe(1);
  expect(set.active[0].expiryDate).not.toMatch(/00$/);
  for (const { serialNumber } of set.active) expect(serialNumber).toMatch(/^(?=.*[A-Z])(?=.*\d)(?=.*[yz])[A-Za-z\d]+$/);
  expect(set.active.some(({ serialNumber }) => serialNumber.startsWith('0'))).toBe(true);
  for (const { scheme, productCode } of set.packs)
    expect(`${scheme} ${productCode}`).toMatch(/^(GTIN 0952\d{10}|PPN 119\d{9})$/);
  expect(set.of('ACTIVE_DAY_ZERO')[0].expiryDate).toMatch(/00$/);
  expect(set.of('ACTIVE_SPECIAL_CHARACTERS')[0].serialNumber).toMatch(/^(?=.*&)(?=.*<)(?=.*")(?=.*-)(?=.*\/).{20}$/);
});

describe('a download', () => {
  test('as CSV has both forms of the date, and no cell that starts a formula', async () => {
    const { bytes, headers } = await download(set.id);
    const [header, ...lines] = bytes.toString().trimEnd().split('\r\n');
    expect(header).toBe(
      'Scenario,Scheme,Product code,Batch id,Expiry date (MM/DD/YY),Expiry date (YYMMDD),Serial number,NHRN',
    );
    const { productCode, batchId, expiryDate, serialNumber } = set.packs[0];
    expect(lines[0]).toBe(
      `ACTIVE,GTIN,${productCode},${batchId},${expiryDate.replace(/(..)(..)(..)/, '$2/$3/$1')},${expiryDate},${serialNumber},`,
    );
    expect(lines.map((line) => line.split(',')[6].replace(/^"|"$/g, '').replaceAll('""', '"'))).toEqual(
      set.packs.map((pack) => pack.serialNumber),
    );
    expect(bytes.toString()).not.toMatch(/(^|,)"?[=+@-]/m);
    expect(decodeURIComponent(headers.get('content-disposition'))).toContain('cmd-Żółć-Ελληνικά-x.csv');
  });

  test('as xlsx holds every value exactly, as text', async () => {
    const { bytes } = await download(set.id, 'xlsx');
    const [
      {
        data: [, ...rows],
      },
    ] = await readExcelFile(bytes);
    expect(rows.map((row) => [row[2], row[5], row[6], row[7] || undefined])).toEqual(
      set.packs.map((pack) => [pack.productCode, pack.expiryDate, pack.serialNumber, pack.nhrn]),
    );
    expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml'])).not.toContain('<f>');
  });

  test('as PDF has codes that scan, and the sandbox knows what was scanned', async () => {
    const { bytes } = await download(set.id, 'pdf');
    const scans = await scanPdf(bytes);
    const scanned = scans.map(labelOfScan);
    expect(scanned).toHaveLength(set.packs.length);
    for (const { scenario, ...pack } of set.packs) expect(scanned).toContainEqual(pack);
    const answers = await supplier.soap.sendEach('G110', scanned);
    expect(answers.filter(({ state }) => state === 'ACTIVE')).toHaveLength(30);
    const text = await pdfText(bytes);
    expect(text).toContain('Żółć" Ελληνικά');
    expect(text).toContain(`PPN ${set.of('PPN')[0].productCode}`);
    expect(text).toContain(`NHRN (714) ${set.of('NHRN')[0].nhrn}`);
  });

  test('as PDF says when it holds only the first part', async () => {
    const large = await supplier.createSet({ packCount: 2500 });
    expect(new Set(large.packs.map(({ serialNumber }) => serialNumber)).size).toBe(2536);
    expect(await pdfText((await download(large.id, 'pdf')).bytes)).toContain(
      'only the first 300 of the set’s 2,536 packs',
    );
  });
});

test('a new set needs the last one to be downloaded, also when two are requested at once', async () => {
  const create = (changes) => supplier.call('POST', '/std-test-package/create', { body: { ...FORM, ...changes } });
  expect((await create({ packCount: 100_001 })).body.fields).toEqual({ packCount: 'Must not exceed 100000.' });
  const answers = await Promise.all([create(), create()]);
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
  expect((await create()).body.message).toMatch(/^Download the current pack first/);
  await download(answers.find(({ status }) => status === 201).body.id);
  expect((await supplier.createSet()).status).toBe('ACTIVE');
});

test('a deleted set is unknown to the sandbox, and its calls stay in the account’s log', async () => {
  const deleted = await supplier.createSet({ packCount: 1200 });
  const { trxId } = await supplier.soap.send('G110', deleted.active[0]);
  await supplier.delete(`/std-test-package/${deleted.id}`);
  expect((await supplier.soap.send('G110', deleted.active[0])).code).toBe('NC_PC_01');
  expect((await download(deleted.id)).status).toBe(404);
  expect(await supplier.log({ search: trxId })).toMatchObject([{ testSets: [] }]);
  await expect
    .poll(async () => (await portal.platform.db.execute(sql`select 1 from packs where set_id = ${deleted.id}`)).rows)
    .toEqual([]);
});

describe('the log', () => {
  test('puts a call in a set by its pack, then by its batch or product, and then by its software’s name', async () => {
    const [own, named] = [await supplier.createSet(), await supplier.createSet({ testCaseName: 'R&D set' })];
    const [pack] = own.active;
    const { soap } = supplier;
    const unknownPack = {
      scheme: 'GTIN',
      productCode: '09521234543213',
      batchId: 'X',
      expiryDate: '291100',
      serialNumber: 'X',
    };
    const options = (clientTrxId) => ({ software: 'R&D set', clientTrxId });
    await soap.send('G110', own.of('UNKNOWN_PRODUCT')[0], options('by-serial'));
    await soap.send('G110', { ...unknownPack, batchId: pack.batchId }, options('by-batch'));
    await soap.send('G110', { ...unknownPack, productCode: pack.productCode }, options('by-product'));
    await soap.post(pathOf('SinglePack'), soap.xml('G120', pack, options('malformed')).slice(0, -5));
    await soap.send('G110', unknownPack, options('by-the-name'));
    await soap.ping();
    const logOf = async ({ id }) =>
      (await supplier.get('/std-test-package/result', { packageId: id, sandbox: '1' })).docs;
    expect((await logOf(own)).map(({ extTrxId, businessProcessId }) => `${businessProcessId} ${extTrxId}`)).toEqual([
      'G120 malformed',
      'G110 by-product',
      'G110 by-batch',
      'G110 by-serial',
    ]);
    expect((await logOf(named)).map(({ extTrxId }) => extTrxId)).toEqual(['by-the-name']);
    expect((await supplier.log())[0]).toMatchObject({ businessProcessId: 'PingSinglePack', testSets: [] });
  });

  test('filters, searches, leaves bodies out on request, and tells a pack’s history and state', async () => {
    const own = await supplier.createSet();
    const [pack, other] = own.active;
    const first = await supplier.soap.send('G120', pack, { clientTrxId: 'first-call' });
    portal.advance(2 * HOUR);
    await supplier.soap.send('G130', pack, { clientTrxId: 'second-call' });
    await supplier.soap.send('G121', other, { clientTrxId: 'third-call' });
    const find = async (q) =>
      (await supplier.get('/std-test-package/result', { packageId: own.id, ...q })).docs
        .map(({ extTrxId }) => extTrxId.split('-')[0])
        .join(' ');
    const between = new Date(Date.now() + HOUR).toISOString();
    expect([
      await find({ operation: 'G130' }),
      await find({ outcome: 'ALERT' }),
      await find({ outcome: 'REFUSED' }),
    ]).toEqual(['second', 'second', 'third']);
    expect([await find({ from: between }), await find({ to: between }), await find({ limit: 1, page: 2 })]).toEqual([
      'third second',
      'first',
      'second',
    ]);
    expect([
      await find({ search: ` ${pack.serialNumber}\n` }),
      await find({ search: 'third-call' }),
      await find({ search: first.trxId }),
      await find({ search: "'%\0" }),
    ]).toEqual(['second first', 'third', 'first', '']);
    expect((await supplier.log({ search: first.trxId }))[0]).toMatchObject({
      outputData: first.xml,
      inputData: expect.stringContaining('<t:Password>********<'),
      description: 'Successfully processed.',
    });
    expect((await supplier.log({ bodies: false }))[0]).not.toHaveProperty('inputData');
    const history = await supplier.get('/sandbox/pack-history', { serial: pack.serialNumber });
    expect(history.docs.map(({ operation, returnCode }) => `${operation} ${returnCode}`)).toEqual([
      'G130 NMVS_NC_PCK_22',
      'G120 NMVS_SUCCESS',
    ]);
    expect((await supplier.get('/std-test-package/packs', { packageId: own.id, limit: 2 })).docs).toMatchObject([
      { state: 'INACTIVE', reason: 'SUPPLIED' },
      { state: 'ACTIVE' },
    ]);
  });
});
