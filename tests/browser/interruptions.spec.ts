// What happens to the focus, to open questions and to secrets when something interrupts the user.
import { expect, test } from './fixtures.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, follow, fromAccountMenu, heading, openAs, press, visit } from './steps.ts';

test('the focus goes to the maintenance page, and back to its field', FULL_RUN_ONLY, async ({ page, portal }) => {
  const admin = await portal.staff();
  const set = (enabled) => admin.put('/console/notices/maintenance', { enabled });
  await openAs(page, portal.demo.supplier, '/portal/profile');
  await press(page, 'Change e-mail address');
  await field(page, 'New e-mail address').fill('half@');
  try {
    await set(true);
    await expect(page.getByRole('main')).toBeFocused();
  } finally {
    await set(false);
  }
  await expect(field(page, 'New e-mail address')).toBeFocused();
});

test('the focus stays in the page when a dialog deletes its own row', FULL_RUN_ONLY, async ({ page, portal }) => {
  await (await portal.staff()).post('/console/articles', {
    kind: 'NEWS',
    title: 'Short-lived',
    content: 'Text',
    isPublished: false,
  });
  await openAs(page, portal.demo.admin, '/console/news');
  await press(page, 'Delete Short-lived');
  await press(page.getByRole('dialog'), 'Delete');
  await expect(page.getByText('Short-lived')).toHaveCount(0);
  await expect(page.getByRole('main')).toBeFocused();
});

test('“Sign in again” leads to the password reset', FULL_RUN_ONLY, async ({ page, portal }) => {
  await openAs(page, portal.demo.supplier, '/portal/contact');
  await field(page, 'Description').fill('A long story');
  const other = await page.context().newPage();
  await other.goto('/portal');
  await fromAccountMenu(other, 'Sign Out');
  await page.getByRole('link', { name: 'Forgot your password?' }).click();
  await press(page, 'Leave');
  await expect(heading(page)).toHaveText(/password/);
  await expect(page).toHaveURL('/password-reset');
});

test('Back asks before it loses a secret that is shown once', FULL_RUN_ONLY, async ({ page, portal }) => {
  await openAs(page, await portal.supplier(), '/portal');
  await fromAccountMenu(page, 'My Profile');
  await press(page, 'New API token');
  await field(page.getByRole('dialog'), 'Name').fill('Nightly build');
  await press(page, 'Create the token');
  await expect(page.getByRole('status').filter({ hasText: 'Copy it now' })).toBeFocused();
  await page.evaluate(() => history.back());
  await press(page.getByRole('dialog', { name: 'Have you stored it?' }), 'Stay');
  await press(page, 'I have stored it');
  await follow(page, 'FAQ');
  await expect(heading(page)).toHaveText('FAQ');
});

test('a question closes when a colleague has done the same', FULL_RUN_ONLY, async ({ page, portal }) => {
  const [admin, { email }] = [await portal.staff(), await portal.applicant()];
  const path = `/console/registrations/${(await portal.waiting(email)).id}`;
  await openAs(page, portal.demo.admin, path);
  await press(page, 'Deactivate supplier');
  await admin.put(`/console/suppliers/${(await admin.get(path)).supplierId}/active`, { active: false });
  await expect(page.getByText('This supplier was deactivated')).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('Back does not carry a question over to another supplier', FULL_RUN_ONLY, async ({ page, portal }) => {
  const [first, second] = [await portal.applicant(), await portal.applicant()];
  const pathOf = async ({ email }) => `/console/registrations/${(await portal.waiting(email)).id}`;
  await openAs(page, portal.demo.admin, await pathOf(first));
  await expect(heading(page)).toHaveText(first.companyName);
  await visit(page, await pathOf(second));
  await expect(heading(page)).toHaveText(second.companyName);
  await press(page, 'Deactivate supplier');
  await page.goBack();
  await expect(heading(page)).toHaveText(first.companyName);
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('open settings follow a scheduled start, and keep no session alive', FULL_RUN_ONLY, async ({ page, portal }) => {
  const admin = await portal.staff();
  const set = (body) => admin.put('/console/notices/maintenance', { enabled: false, ...body });
  await page.clock.install();
  await openAs(page, portal.demo.admin, '/console/settings');
  try {
    await set({ startsAt: new Date(Date.now() + 3000).toISOString(), endsAt: '2099-01-01T00:00:00.000Z' });
    await expect(async () => {
      await page.clock.fastForward('01:01');
      await expect(page.getByText(/^On until/)).toBeVisible({ timeout: 1000 });
    }).toPass();
    const withSession = [];
    page.on('request', (request) => request.headers().authorization && withSession.push(request.url()));
    const polled = page.waitForResponse('**/portal-setting/maintenance');
    await page.clock.fastForward('01:01');
    await polled;
    expect(withSession).toEqual([]);
  } finally {
    await set();
  }
});
