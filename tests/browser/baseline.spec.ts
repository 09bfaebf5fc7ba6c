import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRemoteJWKSet, jwtVerify } from 'jose';
import { PDF, startBaseline } from '../support/baseline.ts';
import { runCli } from '../support/cli.ts';
import { product } from '../support/portal-client.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY, fullRunStep } from './quick-run.ts';
import { field, fill, follow, fromAccountMenu, heading, openAs, press, signIn, visit } from './steps.ts';

const chapter = (page) => page.getByRole('main').getByRole('heading', { level: 2 });

test('a baseline is created, run, submitted and certified, and its certificate can be verified', async ({
  page,
  portal,
}, testInfo) => {
  const { demo, running } = portal;
  await openAs(page, demo.supplier, '/portal/baseline-testing');
  await press(page, 'Generate a baseline test pack');
  await page.getByRole('checkbox', { name: 'Wholesaler' }).uncheck();
  await press(page, 'Generate');
  await expect(page.getByRole('button', { name: 'Request another pack' })).toBeDisabled();
  const [download] = await Promise.all([page.waitForEvent('download'), follow(page, 'Download JSON')]);
  const planFile = testInfo.outputPath('plan.json');
  await download.saveAs(planFile);

  await test.step('a wrong call shows in the grid, and the example client passes every step', async () => {
    const { steps } = (await import(planFile, { with: { type: 'json' } })).default;
    await demoSoapClient(demo).send('G121', steps[0].packs[0]);
    await press(page, 'G110 T1: Failed');
    await expect(page.getByRole('dialog')).toContainText(
      /Expected.*NMVS_SUCCESS, pack ACTIVE.*Actual.*G121: NMVS_NC_PCK_29.*Try again with spare 1/,
    );
    await expect(
      page.getByRole('img', { name: `DataMatrix code of pack ${steps[0].spares[0][0].serialNumber}` }),
    ).toBeVisible();
    await inspect(page, 'baseline failed step');
    await follow(page, 'Show the call');
    await expect(page.getByRole('figure', { name: 'Request' })).toContainText('G121Request');
    await visit(page, '/portal/baseline-testing');
    const [dayZero] = steps[1].packs;
    await demoSoapClient(demo).send('G110', { ...dayZero, serialNumber: dayZero.serialNumber.toUpperCase() });
    await press(page, 'G110 T2: Failed');
    await expect(page.getByRole('note', { name: 'Diagnosis' })).toContainText(dayZero.serialNumber);
    await press(page, 'Close');
    await inspect(page, 'baseline started');
    const main = join(import.meta.dirname, '../../examples/play-plan.mjs');
    expect((await runCli([planFile, '--only', 'cases,answers'], running.env, { main })).code).toBe(0);
    await expect(page.getByRole('region', { name: 'Answers', exact: true })).toContainText('12 of 12 steps passed');
    await expect(page.getByText('22 of 22 steps passed')).toBeVisible();
    await press(page, 'Show test run');
    await expect(page.getByRole('table', { name: 'Calls' })).toContainText('G196');
    await inspect(page, 'baseline log');
  });

  await test.step('the protocol asks only for what the log does not contain, and keeps its draft', async () => {
    await follow(page, 'or fill out online protocol instead');
    for (const title of ['1. Intro', '2. Change history', '3. Test info']) {
      await expect(chapter(page)).toHaveText([title]);
      await press(page, 'Next');
    }
    await expect(page.getByRole('alert')).toContainText(
      /There are invalid\/required inputs.*Planned market introduction/,
    );
    await inspect(page, 'protocol test info');
    await fill(page, { 'Planned market introduction': 'March 2027', 'Additional comments': 'Żółć' });
    await page.reload();
    await expect(field(page, 'Additional comments')).toHaveValue('Żółć');
    await press(page, '9. Submit');
    await press(page, 'Submit');
    await expect(chapter(page)).toHaveText('4. Contact');
    await field(page, 'Position or role').fill('Test lead');
    await press(page, 'Next');
    await expect(chapter(page)).toHaveText('5. Results');
    await inspect(page, 'protocol results');
    await press(page, '9. Submit');
    await page.route('**/protocol/create', (route) => route.abort(), { times: 1 });
    await press(page, 'Submit');
    await expect(page.getByRole('alert')).toContainText('Your draft is kept');
    await page.getByRole('button', { name: 'Submit', exact: true }).dblclick();
    await expect(page.getByText('Your protocol has been submitted')).toBeVisible();
    expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(['swsuser']);
  });

  await test.step('the reviewer reads the evidence', async () => {
    await openAs(page, demo.reviewer, '/console/baselines');
    await follow(page, 'Sample Till 1.0');
    await press(page, 'G120 T4: Passed');
    await expect(page.getByRole('figure', { name: 'Response' })).toContainText('NMVS_NC_PCK_21');
    await press(page, 'Close');
  });

  await fullRunStep('the reviewer denies the submission, and the supplier fixes it and submits again', async () => {
    await page.getByRole('radio', { name: 'Deny' }).check();
    await field(page, 'Message to the supplier').fill('Give an exact date.');
    await press(page, 'Send the decision');
    await expect(page.getByRole('article')).toContainText('Denied');

    await visit(page, '/portal/baseline-testing');
    await expect(page.getByText('Give an exact date.', { exact: true })).toBeVisible();
    await follow(page, 'or fill out online protocol instead');
    await press(page, '3. Test info');
    await field(page, 'Planned market introduction').fill('1 March 2027');
    await press(page, '9. Submit');
    await press(page, 'Submit');
    await expect(page.getByText('Your protocol has been submitted')).toBeVisible();
    await visit(page, '/console/baselines');
    await follow(page, 'Sample Till 1.0');
    await expect(page.getByRole('article')).toHaveCount(2);
  });

  await test.step('the reviewer certifies the product', async () => {
    await page.getByRole('radio', { name: 'Certify' }).check();
    await expect(field(page, 'Print name')).toHaveValue('Sample Reviewer');
    await inspect(page, 'baseline review');
    await press(page, 'Send the decision');
    await expect(page.getByRole('button', { name: 'Revoke' })).toBeVisible();
  });

  await visit(page, '/portal/baseline-testing');
  await expect(page.getByText('https://production.be.nmvs.example')).toBeVisible();
  await Promise.all([
    page.waitForResponse(/listed/),
    field(page, 'List this product on the public page of certified software').click(),
  ]);
  await inspect(page, 'baseline certified');
  await page.evaluate(() => localStorage.clear());
  await page.goto('/certified');
  await follow(page, 'Sample Till 1.0 (demo)');
  await expect(page.getByText('This certificate is valid')).toBeVisible();
  const { payload } = await jwtVerify(
    await page.locator('pre').innerText(),
    createRemoteJWKSet(new URL('/.well-known/jwks.json', portal.url)),
  );
  expect(payload).toMatchObject({ productName: 'Sample Till', verdict: 'PASSED' });
});

test(
  'a draft can be reset, is kept when the sign-in expires, and is deleted by Sign Out; chapter 8 is typed only once',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier({ software: [product('pt')] });
    const run = await startBaseline(supplier);
    await run.play();
    await openAs(page, supplier, '/portal/baseline-protocol?id=nonsense');
    await expect(page.getByRole('alert')).toContainText('Invalid test id');
    await page.goto(`/portal/baseline-protocol?id=${run.statusId}&chapter=4`);
    await field(page, 'Position or role').fill('Test lead');
    await press(page, '8. Appendix');
    await press(page, 'Next');
    await expect(page.getByRole('alert').getByRole('listitem')).toHaveCount(10);
    for (const label of ['Setup procedure', 'Hardware']) await field(page, label).first().fill('As in production');
    await page.getByRole('button', { name: 'Use this setup for every case' }).first().click();
    await press(page, 'Next');
    await expect(chapter(page)).toHaveText('9. Submit');
    await press(page, 'Back');
    await press(page, 'Reset this section');
    await press(page.getByRole('dialog'), 'Reset this section');
    await expect(field(page, 'Hardware').first()).toHaveValue('');

    await portal.as(await page.evaluate(() => JSON.parse(localStorage.swsuser).token)).post('/user/auth/logout');
    await page.goto(`/portal/baseline-protocol?id=${run.statusId}&chapter=4`);
    await expect(heading(page)).toContainText('Connect your software');
    await signIn(page, supplier);
    await expect(field(page, 'Position or role')).toHaveValue('Test lead');
    await press(page, 'Reset all');
    await press(page.getByRole('dialog'), 'Reset all');
    await expect(field(page, 'Position or role')).toHaveValue('');
    await field(page, 'Position or role').fill('Tester');
    await fromAccountMenu(page, 'Sign Out');
    await press(page, 'Sign out anyway');
    await expect(page).toHaveURL('/login');
    expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
  },
);

test('a protocol upload fails and then succeeds; an API token is created and revoked; Austria has no baseline test', async ({
  page,
  portal,
}, testInfo) => {
  const supplier = await portal.connectedSupplier({ software: [product('ro'), product('at')] });
  const run = await startBaseline(supplier);
  await openAs(page, supplier, '/portal/baseline-testing');
  await expect(page.getByText('recommended but optional')).toBeVisible();
  await press(page, 'Show info');
  await run.play(run.steps.slice(0, 2));
  await expect(page.getByRole('region', { name: /^5\./ })).toContainText('2 of 22 steps passed');
  await press(page, 'Upload protocol');
  await expect(page.getByRole('dialog')).toContainText('The test has not passed: 2 of 22 steps passed');
  for (const [content, outcome] of [
    ['<html></html>', 'Protocol failed to upload, try again'],
    [PDF, 'Protocol upload success'],
  ]) {
    writeFileSync(testInfo.outputPath('Prüfung.pdf'), content);
    await field(page, 'Protocol').setInputFiles([]);
    await field(page, 'Protocol').setInputFiles(testInfo.outputPath('Prüfung.pdf'));
    await press(page, 'Upload and submit');
    await expect(page.getByText(outcome)).toBeVisible();
  }
  await press(page, 'Close');
  await expect(page.getByRole('article')).toContainText(/Prüfung.pdf.*Not scanned/);
  expect(
    (await Promise.all([page.waitForEvent('download'), press(page, 'Download evidence')]))[0].suggestedFilename(),
  ).toBe('baseline-evidence-1.json');

  await visit(page, '/portal/profile');
  await press(page, 'New API token');
  await field(page, 'Name').fill('Nightly');
  await press(page, 'Create the token');
  const pipeline = portal.as(await page.getByRole('dialog').locator('pre').innerText());
  expect(await pipeline.get('/baseline/status/4user')).toHaveLength(1);
  await page.keyboard.press('Escape');
  await press(page.getByRole('dialog', { name: 'Have you stored it?' }), 'Yes, close it');
  await press(page, 'Revoke Nightly');
  await press(page, 'Revoke');
  await expect(page.getByText('Your company has no API tokens.')).toBeVisible();
  await press(page, 'Switch to Austria');
  await follow(page, 'Baseline Testing');
  await expect(page.getByText('Austria does not take part in baseline testing')).toBeVisible();
});
