import { beforeAll, expect, test } from 'vitest';
import { pathOf, serviceOf } from '../support/soap-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
let supplier;
let soap;
let set;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
  soap = supplier.soap;
  set = await supplier.createSet();
});

/** The scheme, the code and the NHRN of each product in an answer. */
const productsIn = ({ xml }) =>
  [...xml.matchAll(/scheme="(\w+)">(\w+)<\/ns1:ProductCode>(?:<ns1:NHRN>(.*?)<\/ns1:NHRN>)?<ns1:Batch>/g)].map(
    ([, scheme, productCode, nhrn]) => ({ scheme, productCode, nhrn }),
  );
const productOf = ({ scheme, productCode, nhrn }) => ({ scheme, productCode, nhrn });
const withoutNhrn = ({ nhrn, ...pack }) => pack;

test.each(['PPN', 'NHRN'])('every kind of call finds the %s packs, and names their product', async (scenario) => {
  const product = productOf(set.of(scenario)[0]);
  const [first, second] = set.of(scenario).map(withoutNhrn);
  const single = [await soap.send('G120', first), await soap.send('G123', first, { version: 'v4' })];
  expect(single.map(({ code, state }) => `${code} ${state}`)).toEqual(['SUCCESS INACTIVE', 'SUCCESS ACTIVE']);
  const bulk = await soap.bulk('G125', [{ ...first, serialNumber: 'Unknown' }, first, second]);
  expect(bulk.packs.map(({ code }) => code)).toEqual(['NC_PC_02', 'SUCCESS', 'SUCCESS']);
  expect([...single, bulk].flatMap(productsIn)).toEqual([product, product, product]);
  const mixed = await soap.bulk('G195', [
    { ...first, operation: 'G121' },
    { ...set.active[0], operation: 'G110' },
    { ...second, operation: 'G123' },
  ]);
  expect(mixed.packs.map(({ code }) => code)).toEqual(['SUCCESS', 'SUCCESS', 'SUCCESS']);
  expect(productsIn(mixed)).toEqual([product, productOf(set.active[0]), product]);
});

test('a wrong NHRN changes no decision, and is echoed only if the product has none', async () => {
  const [pack] = set.of('NHRN');
  const corrected = await soap.send('G110', { ...pack, nhrn: '999' });
  expect([corrected.code, productsIn(corrected)]).toEqual(['SUCCESS', [productOf(pack)]]);
  const echoed = await soap.send('G110', { ...set.of('UNKNOWN_PRODUCT')[0], nhrn: 'A&amp;1' });
  expect([echoed.code, productsIn(echoed)[0].nhrn]).toEqual(['NC_PC_01', 'A&amp;1']);
});

test('the log explains the mistakes that are made with these packs', async () => {
  const [[ppn], [national]] = [set.of('PPN'), set.of('NHRN')];
  const otherDigits = ppn.productCode.replace(/..$/, (digits) => (digits === '55' ? '56' : '55'));
  const mistakes = [
    ['G110', { ...ppn, scheme: 'GTIN' }, 'FE_GR_01', 'WRONG_SCHEME'],
    ['G112', { ...national, scheme: 'PPN' }, 'NC_PC_01', 'WRONG_SCHEME'],
    ['G110', { ...ppn, scheme: 'IFA' }, 'TE_XM_02', 'WRONG_SCHEME'],
    ['G115', set.of('PPN').map((pack) => ({ ...pack, scheme: 'GTIN' })), 'SUCCESS', 'WRONG_SCHEME'],
    ['G110', { ...ppn, productCode: ppn.productCode.slice(2, 10) }, 'NC_PC_01', 'NATIONAL_NUMBER'],
    ['G110', { ...national, productCode: national.nhrn }, 'FE_GR_01', 'NATIONAL_NUMBER'],
    ['G110', { ...ppn, productCode: otherDigits }, 'FE_GR_04', 'CHECK_DIGITS'],
    ['G110', { ...ppn, serialNumber: `S${ppn.serialNumber}` }, 'NC_PC_02', 'EXTRA_CHARACTERS'],
    [
      'G110',
      { ...national, serialNumber: `${national.serialNumber}714${national.nhrn}` },
      'TE_XM_02',
      'MISSING_SEPARATOR',
    ],
  ];
  for (const [operation, subject] of mistakes)
    await soap.post(pathOf(serviceOf(operation)), soap.xml(operation, subject));
  const logged = async () =>
    (await supplier.log({ limit: mistakes.length, bodies: false }))
      .map(({ returnCode, diagnosis }) => [returnCode.replace('NMVS_', ''), diagnosis?.cause])
      .reverse();
  await expect.poll(logged, { timeout: 15_000 }).toEqual(mistakes.map((mistake) => mistake.slice(2)));
});
