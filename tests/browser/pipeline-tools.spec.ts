import { readFileSync } from 'node:fs';
import { startProgram } from '../support/pipeline-job.ts';
import { emptyFolder, expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { openAs, visit } from './steps.ts';

test('the pipeline tools download, and the commands on their page pass', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const { token } = await supplier.post('/user/api-tokens', { name: 'Nightly' });
  await openAs(page, supplier, '/portal/sandbox?view=pipeline');
  const panel = page.getByRole('region', { name: 'Pipeline tools' });
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    panel.getByRole('link', { name: 'Download gitlab-ci.yml' }).click(),
  ]);
  expect(file.suggestedFilename()).toBe('gitlab-ci.yml');
  expect(readFileSync(await file.path(), 'utf8')).toContain(portal.url);
  await inspect(page, 'pipeline tools');

  const commands = await panel.locator('pre').innerText();
  const { code, stdout } = await startProgram(
    emptyFolder(),
    { NMVS_PORTAL_TOKEN: token },
    'bash',
    '--norc',
    '-ec',
    commands,
  ).ended;
  expect([code, stdout]).toEqual([0, expect.stringContaining('22 of 22 steps passed. 4 of 4 required checks passed')]);

  await panel.getByRole('link', { name: 'pipeline tutorial' }).click();
  await expect(page.getByRole('heading', { name: 'Test in a pipeline' })).toBeVisible();
  await inspect(page, 'pipeline tutorial');

  const form = { testCaseName: 'Nightly', productName: 'Till', productVersion: '1', endCustomers: ['PHARMACY'] };
  for (const [create, path, name] of [
    ['/std-test-package/create', '/portal/testing', 'Generate another set'],
    ['/baseline/package/create', '/portal/baseline-testing', 'Request another pack'],
  ]) {
    // What a token has created need not be downloaded first.
    await portal.as(token).post(create, form);
    await visit(page, path);
    await page.getByRole('button', { name }).click();
    await expect(page.getByRole('dialog').getByRole('textbox').first()).toBeVisible();
    await page.keyboard.press('Escape');
  }
});
