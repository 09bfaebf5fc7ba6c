import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, openAs, press } from './steps.ts';

/** The shared demo runs without a captcha, but the page needs only this flag to show it. */
test.beforeEach(({ page }) =>
  page.route('**/api/portal-setting/site', async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), captcha: true } }),
  ),
);

async function askForLink(page) {
  await field(page, 'E-mail address').fill('someone@captcha.example');
  await press(page, 'Mail me a link');
}

test(
  'the captcha’s checkbox has a border, and a refused challenge gives its reason',
  FULL_RUN_ONLY,
  async ({ page }) => {
    await page.goto('/password-reset');
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('altcha-widget [type=checkbox]')).toHaveCSS('border', /^2px solid/);
    }
    await inspect(page, 'captcha');
    const json = { statusCode: 429, message: 'Too many attempts.' };
    await page.route('**/api/captcha/challenge', (route) => route.fulfill({ status: 429, json }));
    await askForLink(page);
    await expect(page.getByRole('alert').first()).toContainText(json.message);
  },
);

test('over plain HTTP the captcha names the cause, and copying works', FULL_RUN_ONLY, async ({ page, portal }) => {
  // A loopback address always counts as secure, so this removes what a browser removes at any other address.
  await page.addInitScript(() => {
    Object.defineProperty(window, 'isSecureContext', { value: false });
    delete Navigator.prototype.clipboard;
  });
  await page.goto('/password-reset');
  await expect(page.getByRole('status').filter({ hasText: 'plain HTTP' })).toBeVisible();
  await askForLink(page);
  await expect(page.getByRole('alert')).toContainText('https:// address');

  const supplier = await portal.connectedSupplier();
  const { userId } = supplier.soap.settings;
  await openAs(page, supplier, '/portal/profile');
  await press(page, `Copy ${userId}`);
  await page.goto('/pki');
  await field(page, 'User ID').press('ControlOrMeta+v');
  await expect(field(page, 'User ID')).toHaveValue(userId);
});
