import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCommand } from '../../support/command-in-process.ts';
import { labelOfScan } from '../../support/read-label.ts';
import { scanPdf } from '../../support/read-pdf.ts';
import { descriptionOf, SAMPLES } from '../../support/sample-backups.ts';
import { soapClient } from '../../support/soap-client.ts';
import { freshStorage } from '../../support/storage.ts';
import { startTestPortal } from '../../support/test-portal.ts';

const SAMPLE = 'format-1.backup';

test('a set of format 1 has the same files, can be reset, and the results of its bulks can be fetched', async () => {
  const { secretKey, takenAt, facts } = descriptionOf(SAMPLE);
  const storage = { ...(await freshStorage({ empty: true })), SECRET_KEY: secretKey };
  expect(await runCommand(['restore', join(SAMPLES, SAMPLE)], storage)).toMatchObject({ code: 0 });
  const portal = await startTestPortal(storage, 'demo', Date.parse(takenAt));
  onTestFinished(portal.stop);
  const supplier = await portal.overHttp.signIn(facts.signIn);
  const soap = soapClient({ ...facts.soap, url: portal.demo.sandbox.url });

  const [{ id, totalPacks }] = await supplier.get('/std-test-package/4user');
  const download = (format) => supplier.get(`/std-test-package/download/${id}`, undefined, { format });
  const { packs } = await download('json');
  expect(packs).toHaveLength(totalPacks);
  expect(packs).toContainEqual(facts.supplied);
  expect(String(await download('csv'))).toMatch(/,Serial number\r\nACTIVE,GTIN(,[^,]+){5}\r\n/);
  expect((await scanPdf(await download('pdf'))).map(labelOfScan)).toEqual(
    expect.arrayContaining(packs.map(({ scenario, ...label }) => label)),
  );

  await supplier.post(`/std-test-package/reset/${id}`);
  expect((await soap.send('G110', facts.supplied)).state).toBe('ACTIVE');

  const [bulk] = await supplier.log({ operation: 'G195' });
  const { code, xml } = await soap.send('G196', bulk.nmvsTrxId);
  expect(code).toBe('SUCCESS');
  expect(xml).toMatch(/scheme="GTIN">\d{14}<\/ns1:ProductCode><ns1:Batch>/);
  expect(xml).not.toContain('NHRN');
});
