import { beforeAll, expect, test } from 'vitest';
import { PDF, startBaseline } from '../../support/baseline.ts';
import { pathOf } from '../../support/soap-client.ts';
import { useOwnPortal } from '../../support/test-portal.ts';

const portal = useOwnPortal();
let supplier;
let soap;
let set;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
  soap = supplier.soap;
  set = await supplier.createSet();
});

test('an indented mixed bulk of 100,000 items is processed, and one more item is refused', {
  timeout: 300_000,
}, async () => {
  const large = await supplier.createSet({ packCount: 100_000 });
  const items = large.active.map((pack) => ({ ...pack, operation: 'G120' }));
  const { code, trxId } = await soap.post(
    pathOf('MixedBulk'),
    soap.xml('G195', items).replaceAll('><', `>\n${' '.repeat(18)}<`),
  );
  expect(code).toBe('SUCCESS');
  const result = await soap.result('G196', trxId);
  expect(result.packs).toHaveLength(100_000);
  expect(
    result.packs.every(
      ({ sn, code, reason }, index) => sn === items[index].serialNumber && code === 'SUCCESS' && reason === 'SUPPLIED',
    ),
  ).toBe(true);
  expect((await supplier.log({ limit: 1 }))[0].outputData).toMatch(/The rest is cut/);
  expect((await soap.send('G115', [...large.active, set.active[0]])).detail).toMatch(
    /too many of Pack. Allowed: at most 100000/,
  );
});

test('256 calls at once are answered; one past 512 in flight is refused, and others are still served', async ({
  onTestFinished,
}) => {
  const busy = await portal.connectedSupplier();
  const answers = await Promise.all(Array.from({ length: 256 }, () => busy.soap.send('G482')));
  expect(new Set(answers.map(({ code }) => code))).toEqual(new Set(['SUCCESS']));
  const open = [];
  // Sends white space fast enough for the sandbox to keep each connection open until the last one has opened.
  const padding = setInterval(() => open.map((request) => request.write(' '.repeat(6000))), 2000);
  onTestFinished(() => clearInterval(padding));
  const hold = (request) => request.on('continue', () => open.push(request));
  const held = Array.from({ length: 512 }, () =>
    busy.soap.post(pathOf('Support'), hold, { headers: { expect: '100-continue' } }),
  );
  await expect.poll(() => open.length, { timeout: 90_000 }).toBe(512);
  expect(await busy.soap.ping()).toMatchObject({ status: 503, code: 'TE_TX_03', headers: { 'retry-after': '1' } });
  expect((await soap.ping()).status).toBe(200);
  clearInterval(padding);
  for (const request of open) request.end(busy.soap.xml('G482'));
  expect((await Promise.all(held)).every(({ code }) => code === 'SUCCESS')).toBe(true);
});

test('an upload of exactly 20 MB is stored, and downloaded unchanged', async () => {
  const largest = Buffer.concat([PDF, Buffer.alloc(20 * 1024 * 1024 - PDF.length, 'x')]);
  const { body } = await (await startBaseline(supplier)).upload(largest);
  const download = await fetch(`${body.testProtocolUri}?token=${supplier.downloadToken}`);
  expect(Buffer.from(await download.arrayBuffer()).equals(largest)).toBe(true);
});
