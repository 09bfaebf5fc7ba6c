import { expect, test } from './fixtures.ts';
import { inspect, waitUntilIdle } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, follow, heading, press } from './steps.ts';

test(
  'behind a proxy the inbox asks for its key, and the token in a download link opens only one kind of file',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    await page.setExtraHTTPHeaders({ 'x-forwarded-for': '192.0.2.1' });
    await page.goto('/demo');
    await field(page, 'Inbox key').fill('not-the-key');
    // The user comes back from the terminal.
    await page.evaluate(() => window.dispatchEvent(new Event('visibilitychange')));
    await waitUntilIdle(page);
    await expect(field(page, 'Inbox key')).toHaveValue('not-the-key');
    await press(page, 'Open the inbox');
    await expect(page.getByRole('alert').first()).toContainText('This is not the key of this demo.');
    await inspect(page, 'inbox key');
    await field(page, 'Inbox key').fill(`  ${portal.demo.inboxKey} `);
    await press(page, 'Open the inbox');
    await expect(page.getByText(portal.demo.admin.password)).toBeVisible();
    await page.reload();
    await press(page, 'Sign in as supplier');
    await expect(heading(page)).not.toHaveText('Demo inbox');

    await follow(page, 'Documentation');
    // The links get their tokens without a reload, even if these failed to load at first.
    await page.route('**/user/link-tokens', (route) => route.fulfill({ status: 503, json: { message: 'Not now.' } }));
    await page.reload();
    await expect(page.locator('a[href*="/sws-docs/files/"]:not([href*="token="])').first()).toBeVisible();
    await waitUntilIdle(page);
    await page.unroute('**/user/link-tokens');
    const href = await page.locator('a[href*="/sws-docs/files/"][href*="token="]').first().getAttribute('href');
    const { search } = new URL(href, portal.url);
    const status = async (path) => (await page.request.get(path)).status();
    expect(await status(href)).toBe(200);
    for (const path of ['/api/user/export', '/api/std-test-package/download/00000000-0000-4000-8000-000000000001'])
      expect(await status(path + search)).toBe(401);
  },
);
