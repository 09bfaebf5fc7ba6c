import { expect, test } from './fixtures.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, openAs, press, signIn } from './steps.ts';

const failWith = (statusCode, message) => (route) =>
  route.fulfill({ status: statusCode, json: { statusCode, message } });

test(
  'when a set cannot be created, the message distinguishes a temporary refusal from a server error',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    await openAs(page, supplier, '/portal/testing');
    await field(page, 'Name').fill('First');
    for (const [status, title] of [
      [503, 'Unable to create the test pack at this time. Please try again later.'],
      [500, 'An error occurred while creating your test pack set. Please try again later.'],
    ]) {
      await page.route('**/api/std-test-package/create', failWith(status, 'The cause.'));
      await press(page, 'Create the set');
      await expect(page.getByRole('alert')).toHaveText(`${title}The cause.`);
    }
  },
);

test('a panel that fails to load shows an error, and the user can retry', FULL_RUN_ONLY, async ({ page, portal }) => {
  await openAs(page, portal.demo.supplier, '/portal/profile');
  for (const [path, call, panel] of [
    ['/portal/documentation', 'faq/search', 'Frequently asked'],
    ['/portal/baseline-testing', 'sws-docs/baseline', '3. Read the baseline protocol'],
  ]) {
    // The live socket is blocked, because the page fetches its data again when the socket connects.
    await page.routeWebSocket('**/api/live', () => {});
    await page.route(`**/api/${call}`, failWith(500, 'Broken.'));
    await page.goto(path);
    const part = page.getByRole('region', { name: panel });
    await expect(part.getByRole('alert')).toContainText('Error while loading data');
    const linksBefore = await part.getByRole('link').count();
    await page.unroute(`**/api/${call}`);
    await press(part, 'Try again');
    await expect(part.getByRole('link').nth(linksBefore)).toBeVisible();
  }
});

test(
  'validation messages from the server that belong to no field are shown as a list',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const messages = ['body: Invalid input', 'tenant: This field is required'];
    await page.route('**/api/user/auth/login', failWith(400, messages));
    await page.goto('/login');
    await signIn(page, portal.demo.supplier);
    await expect(page.getByRole('alert')).toContainText('Validation error');
    await expect(page.getByRole('alert').getByRole('listitem')).toHaveText(messages);
  },
);
