import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { startBaseline } from '../support/baseline.ts';
import { passAnswers } from '../support/checks.ts';
import { product } from '../support/portal-client.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, fill, follow, heading, openAs, press, visit } from './steps.ts';

const dialog = (page) => page.getByRole('dialog');

test('from a certified version to the next', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier({ software: ['be', 'fr'].map(product) });
  const productName = 'Till/Pro & <Co> 100% #1?';
  const run = await startBaseline(supplier, { productName, productVersion: '1.0' });
  await run.play();
  await passAnswers(supplier, run);
  await run.addScreenshot('ANSWERS', 'A1');
  await supplier.post('/baseline/protocol/create', await run.protocol());
  await (await portal.staff()).post(`/console/baselines/${run.statusId}/decision`, { status: 'CERTIFIED' });
  await supplier.post('/baseline/status/reuse', { statusId: run.statusId, country: 'fr' });
  await openAs(page, supplier, '/portal/baseline-testing');

  // This portal has no malware scanner, so the test gives the refusal for a flagged file.
  await page.route('**/archive', (route) => route.fulfill({ status: 409, json: { message: 'Flagged.' } }));
  await press(page, 'Download all for an auditor (ZIP)');
  await expect(page.getByText('A file of this submission may contain malware')).toBeVisible();
  const downloaded = page.waitForEvent('download');
  await press(page, 'Leave flagged files out');
  expect((await downloaded).suggestedFilename()).toBe('baseline-audit-1.zip');
  const report = strFromU8(unzipSync(readFileSync(await (await downloaded).path()))['report.html']);
  const reader = await page.context().newPage();
  await reader.setContent(report);
  await expect(heading(reader)).toHaveText(`Baseline test of ${productName} 1.0`);
  await expect(reader.getByRole('img', { name: 'Screenshot for ANSWERS A1' })).not.toHaveJSProperty('naturalWidth', 0);
  await reader.close();

  await follow(page, 'Products');
  await follow(page, productName);
  await page.reload();
  await expect(page.getByRole('article', { name: 'Belgium' })).toContainText(/Valid.*Tested with v5/);
  await inspect(page, 'product');
  await press(page, 'Switch to France and open');
  await expect(page.getByText('a certificate for France')).toBeVisible();
  await follow(page, productName);

  await press(page, 'Start the next version');
  await fill(page, { 'Product version': ' 1.0' });
  await press(page, 'Start the baseline for France');
  await expect(dialog(page).getByRole('alert')).toContainText('already has a baseline for France');
  await fill(page, { 'Product version': '2.0' });
  await press(page, 'Start the baseline for France');
  await expect(heading(page)).toHaveText('Baseline Testing');
  await follow(page, 'or fill out online protocol instead');
  await expect(page.getByText(/text that you submitted for version 1\.0 in Belgium/)).toBeVisible();
  await press(page, '3. Test info');
  await expect(field(page, 'Product versions')).toHaveValue('2.0');
  await expect(field(page, 'Planned market introduction')).toHaveValue('March 2027');
  await press(page, 'Reset all');
  await press(dialog(page), 'Reset all');
  await expect(field(page, 'Planned market introduction')).toHaveValue('');
});

test(
  'a practice run passes live, and replaces a baseline after a question',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    const present = await startBaseline(supplier, { testCaseName: 'By hand' });
    const run = await startBaseline(supplier, { ...present.form, testCaseName: 'Nightly', practice: true });
    await run.play(run.steps.slice(1));
    await openAs(page, supplier, '/portal/baseline-testing');
    await follow(page, 'Practice runs');
    await press(page, 'Start a practice run');
    await page.getByRole('checkbox', { name: 'Labels' }).check();
    await press(page, 'Start');
    await expect(heading(page)).toHaveText('Practice run of Till 1.0');
    await follow(page, 'All practice runs');
    await expect(page.getByRole('row')).toContainText([/Run/, /Labels: incomplete/, /21 of 22 steps.*by a person/]);
    await inspect(page, 'practice runs');

    await visit(page, `/portal/practice-runs/${run.id}`);
    await expect(page.getByText('Nightly')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Make it the baseline' })).toHaveCount(0);
    await run.send(run.steps[0]);
    await press(page, 'Make it the baseline');
    await dialog(page).getByRole('button', { name: 'Make it the baseline' }).dblclick();
    await expect(dialog(page)).toContainText('“By hand”, with 0 of 22 steps passed');
    await expect(dialog(page)).toContainText('Its screenshots are deleted');
    await inspect(page, 'replace a run');
    expect((await present.status()).baselineTestPackage.id).toBe(present.id);
    await press(page, 'Replace that run');
    await expect(heading(page)).toHaveText('Baseline Testing');
    await expect(page.getByRole('region', { name: /^2\./ })).toContainText('Nightly');
    await follow(page, 'Practice runs');
    await expect(page.getByRole('row', { name: /Nightly/ })).toContainText(/Became a baseline.*None/);
    await visit(page, `/portal/practice-runs/${run.id}`);
    await expect(page.getByText('Its packs and results are now under Baseline Testing')).toBeVisible();
  },
);
