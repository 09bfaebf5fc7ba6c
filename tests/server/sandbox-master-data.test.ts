import { expect, test } from 'vitest';
import { publishedSchema } from '../support/published-schema.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const productsIn = ({ xml }) => xml.match(/<ns1:Product>.*?<\/ns1:Product>/g) ?? [];
const codesIn = (answer) => productsIn(answer).map((product) => product.match(/">(\w+)</)[1]);

test.each(['v4', 'v5'])('G101 gives the products of the supplier’s own sets, in %s', async (version) => {
  const [supplier, other] = [await portal.connectedSupplier(), await portal.connectedSupplier()];
  const ask = (codes) => supplier.soap.send('G101', codes, { version });
  const check = await publishedSchema(portal, version);
  const none = await ask([]);
  expect([none.code, productsIn(none), check(none.xml)]).toEqual(['SUCCESS', [], undefined]);
  const set = await supplier.createSet();
  const known = set.packs.filter(({ scenario }) => scenario !== 'UNKNOWN_PRODUCT');

  const all = await ask([]);
  expect(check(all.xml)).toBeUndefined();
  expect(codesIn(all)).toEqual([...new Set(known.map(({ productCode }) => productCode))].sort());
  const productOf = ({ productCode }) => productsIn(all).find((product) => product.includes(productCode));
  for (const pack of known) {
    expect(productOf(pack)).toContain(`ns1:scheme="${pack.scheme}"`);
    expect(productOf(pack).match(/<ns1:NHRN>(.*?)</)?.[1]).toBe(pack.nhrn ?? undefined);
  }

  const [pack] = set.active;
  const unknown = [
    ...set.of('UNKNOWN_PRODUCT'),
    { ...set.of('WITHDRAWN')[0], scheme: 'PPN' },
    (await other.createSet()).active[0],
  ];
  expect(productsIn(await ask([pack, ...unknown, pack]))).toEqual([productOf(pack)]);
  expect(productsIn(await ask(unknown))).toEqual([]);
  expect([(await ask(Array(1000).fill(pack))).code, (await ask(Array(1001).fill(pack))).code]).toEqual([
    'SUCCESS',
    'TE_XM_02',
  ]);
  expect((await supplier.soap.ping('MasterData', version)).xml).toContain('MasterDataPingResponse');
});
