import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures.ts';
import { inspect, waitUntilIdle } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { openAs, press, signIn, visit } from './steps.ts';

const TOO_MANY = 'Too many attempts. Please try again in 5 minute(s).';
const refuse = (route) => route.fulfill({ status: 429, json: { statusCode: 429, message: TOO_MANY } });
const link = (page, name) => page.getByRole('link', { name, exact: true });

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), link(page, name).click()]);
  return { url: file.url(), name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
}

test('the overview’s files are named after their range and country', FULL_RUN_ONLY, async ({ page, portal }) => {
  await openAs(page, portal.demo.admin, '/console?to=31.03.2024&country=be');
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Certifications as CSV' }).click();
  expect((await saved).suggestedFilename()).toBe('overview-be-2024-01-08-to-2024-03-31.csv');
});

test('a refused download shows the reason, and saves no file', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const set = await supplier.createSet({ testCaseName: 'Żółć' });
  const saved = [];
  page.on('download', (file) => saved.push(file.suggestedFilename()));
  // Without live events the page still shows the set after it was deleted.
  await page.routeWebSocket('**/api/live', () => {});
  await openAs(page, supplier, '/portal/testing');
  // The browser itself fetches a streamed file, so the page never holds it.
  expect((await download(page, 'Download CSV')).url).toContain('/api/std-test-package/download/');
  expect((await download(page, 'Download PDF labels')).text).toMatch(/^%PDF/);

  await supplier.call('DELETE', `/std-test-package/${set.id}`);
  await link(page, 'Download CSV').click();
  await expect(page.getByRole('alert')).toContainText(/The file was not downloaded.*Reload the page/);
  await inspect(page, 'refused download');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('alert')).toHaveCount(0);

  await visit(page, '/portal/profile');
  await page.route('**/api/user/export*', refuse);
  await press(page, 'Export everything');
  await expect(page.getByRole('alert')).toHaveText(TOO_MANY);
  await expect(page.getByRole('button', { name: 'Export everything' })).toBeFocused();
  expect((await download(page, 'Download ca.pem')).text).toContain('BEGIN CERTIFICATE');
  await inspect(page, 'refused export');
  expect(saved).toEqual(['Żółć.csv', 'Żółć.pdf', 'ca.pem']);
});

test('a download works when its link token is missing or invalid', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const [pack] = (await supplier.createSet()).active;
  for (const answer of [refuse, (route) => route.fulfill({ json: { standardSet: 'expired' } })]) {
    await page.route('**/api/**/link-tokens', answer);
    await openAs(page, supplier, '/portal/testing');
    expect((await download(page, 'Download CSV')).text).toContain(pack.serialNumber);
    expect(await link(page, 'Download CSV').getAttribute('href')).toMatch(/format=csv(&token=expired)?$/);
  }
});

test('a download after the end of the sign-in opens the sign-in form', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  await supplier.createSet();
  await page.routeWebSocket('**/api/live', () => {});
  await openAs(page, supplier, '/portal/testing');
  await waitUntilIdle(page);
  await portal.as(await page.evaluate(() => JSON.parse(localStorage.swsuser).token)).post('/user/auth/logout');
  await link(page, 'Download CSV').click();
  await expect(page.getByText('Your sign-in has ended', { exact: true })).toBeVisible();
  await signIn(page, supplier);
  expect((await download(page, 'Download CSV')).name).toBe('A-set.csv');
  await expect(page.getByRole('alert')).toHaveCount(0);
});
