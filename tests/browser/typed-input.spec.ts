// What the shared form and dialog promise on every screen: typed text is never lost without a question.
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, fill, fromAccountMenu, heading, openAs, press, signIn } from './steps.ts';

const dialog = (page, name) => page.getByRole('dialog', { name, exact: true });
const findCountry = async (admin, code) => (await admin.get('/console/countries')).find((row) => row.code === code);
const tokenOf = (page, key) => page.evaluate((key) => JSON.parse(localStorage.getItem(key)).token, key);

test('a dialog asks before it loses input, and a save on top of a colleague’s change is refused', async ({
  page,
  portal,
}) => {
  const admin = await portal.staff();
  const change = async (values) =>
    admin.put('/console/countries/fi', { ...(await findCountry(admin, 'fi')), ...values });
  await openAs(page, portal.demo.admin, '/console/countries');
  const form = dialog(page, 'Finland');
  const question = dialog(page, 'Close without saving?');

  await test.step('without input, the form follows the stored values, and Escape closes it', async () => {
    await press(page, 'Edit Finland');
    await change({ serviceTime: 'Mornings' });
    await expect(field(form, 'Service time')).toHaveValue('Mornings');
    await field(form, 'Name').fill('Other');
    await field(form, 'Name').fill('Finland');
    await page.keyboard.press('Escape');
    await expect(form).toBeHidden();
    await expect(page.getByRole('button', { name: 'Edit Finland' })).toBeFocused();
  });

  await test.step('with input, Escape asks, and a second Escape goes back to the form', async () => {
    await press(page, 'Edit Finland');
    await field(form, 'Service time').fill('Evenings');
    await page.keyboard.press('Escape');
    await expect(question.getByRole('button', { name: 'Keep editing' })).toBeFocused();
    await inspect(page, 'close without saving');
    await page.keyboard.press('Escape');
    await expect(question).toBeHidden();
    await expect(field(form, 'Service time')).toHaveValue('Evenings');
    await expect(field(form, 'Service time')).toBeFocused();
  });

  await test.step('the refusal shows the difference, and the second save keeps both changes', async () => {
    await change({ serviceTime: 'Nights', baseline: 'OPTIONAL' });
    await press(form, 'Save country');
    await expect(form.getByRole('alert')).toContainText(/Baseline testing.*Required.*Optional/);
    await expect(form.getByRole('alert')).toContainText(/Service time.*Mornings.*Nights.*You changed this too/);
    await expect(form.getByRole('alert')).toBeFocused();
    await inspect(page, 'changed meanwhile');
    expect((await findCountry(admin, 'fi')).serviceTime).toBe('Nights');
    await press(form, 'Save country');
    await expect(form).toBeHidden();
    expect(await findCountry(admin, 'fi')).toMatchObject({ serviceTime: 'Evenings', baseline: 'OPTIONAL' });
  });

  await test.step('the close button asks too', async () => {
    await press(page, 'Edit Finland');
    await field(form, 'Name').fill('Other');
    await press(form, 'Close');
    await press(question, 'Close without saving');
    await press(page, 'Edit Finland');
    await expect(field(form, 'Name')).toHaveValue('Finland');
  });
});

test('maintenance hides a half-filled dialog and gives it back', FULL_RUN_ONLY, async ({ page, portal }) => {
  const admin = await portal.staff();
  const set = (enabled) => admin.put('/console/notices/maintenance', { enabled });
  await openAs(page, await portal.supplier(), '/portal/profile');
  const title = await page.title();
  await press(page, 'Change e-mail address');
  await field(page, 'New e-mail address').fill('half@');
  try {
    await set(true);
    await expect(heading(page)).toHaveText('We will be back soon');
    await expect(page.getByText('What you have typed is kept')).toBeVisible();
    await expect(page.getByRole('dialog')).toBeHidden();
    await inspect(page, 'maintenance with kept input');
    await page.keyboard.press('Escape');
    await page.getByRole('link', { name: 'Imprint' }).click();
    await press(dialog(page, 'Leave without saving?'), 'Stay');

    const other = await page.context().newPage();
    for (const path of ['/toc', '/gdpr', '/imprint', '/unsubscribe?t=none']) {
      const asked = other.waitForResponse('**/portal-setting/maintenance');
      await other.goto(path);
      await (await asked).finished();
      await inspect(other, `in maintenance ${path}`);
      await expect(heading(other)).not.toHaveText('We will be back soon');
    }
  } finally {
    await set(false);
  }
  await expect(field(page, 'New e-mail address')).toHaveValue('half@');
  await expect(field(page, 'New e-mail address')).toBeVisible();
  await expect(page).toHaveTitle(title);
});

test('an ended sign-in is explained, and loses no input', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.supplier();
  async function endSignIn() {
    await portal.as(await tokenOf(page, 'swsuser')).post('/user/auth/logout');
    // The page notices it at its next request. It refreshes data that is older than a few seconds when it is shown.
    await expect(async () => {
      await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
      await expect(page.getByText('Your sign-in has ended')).toBeVisible({ timeout: 500 });
    }).toPass();
  }
  await openAs(page, supplier, '/portal/contact');
  await field(page, 'Description').fill('A long story');

  await test.step('the same account gets its input back', async () => {
    await endSignIn();
    await expect(heading(page)).toHaveText('Sign in again');
    await inspect(page, 'sign in again');
    await signIn(page, supplier);
    await expect(field(page, 'Description')).toBeVisible();
    await expect(field(page, 'Description')).toHaveValue('A long story');
  });

  await test.step('Sign Out asks first', async () => {
    await fromAccountMenu(page, 'Sign Out');
    await press(dialog(page, 'Sign out without saving?'), 'Stay signed in');
  });

  await test.step('another account does not get the input', async () => {
    await endSignIn();
    await expect(heading(page)).toHaveText('Sign in again');
    await signIn(page, portal.demo.supplier);
    await expect(field(page, 'Description')).toHaveValue('');
  });

  await test.step('without input, the sign-in page explains it; after Sign Out it does not', async () => {
    await endSignIn();
    await expect(page).toHaveURL(/\/login\?destination=/);
    await signIn(page, supplier);
    await fromAccountMenu(page, 'Sign Out');
    await expect(page).toHaveURL(/\/login$/);
    await expect(field(page, 'Password')).toBeVisible();
    await expect(page.getByText('Your sign-in has ended')).toBeHidden();
  });
});

test('an administrator’s dialog outlives an ended sign-in', FULL_RUN_ONLY, async ({ page, portal }) => {
  await openAs(page, portal.demo.admin, '/console/settings');
  await press(page, 'Edit Imprint');
  await field(page, 'Text').fill('Half a text');
  await portal.as(await tokenOf(page, 'swsstaff')).post('/console/auth/logout');
  await press(page, 'Publish a new version');
  await expect(heading(page)).toHaveText('Sign in again');
  await inspect(page, 'console sign in again');
  await signIn(page, portal.demo.admin);
  await expect(field(page, 'Text')).toBeVisible();
  await expect(field(page, 'Text')).toHaveValue('Half a text');
  await expect(page.getByRole('alert')).toContainText('Not sent, because your sign-in had ended');
});

test.describe(() => {
  test.use({ timezoneId: 'Europe/Lisbon' });

  test('times are typed as text, and a running maintenance can be ended', FULL_RUN_ONLY, async ({ page, portal }) => {
    await openAs(page, portal.demo.admin, '/console/settings');
    const panel = page.getByRole('region', { name: 'Maintenance' });
    async function schedule(start, end) {
      await fill(panel, { 'Scheduled start': start, 'Scheduled end': end });
      await press(panel, 'Save maintenance');
    }
    await schedule('1.7.2099', '1.7.20');
    await expect(panel.getByRole('alert')).toContainText('Scheduled start: Add the time');
    await expect(panel.getByRole('alert')).toContainText('Scheduled end: Enter a date and a time');
    await inspect(page, 'incomplete times');
    await schedule('1.7.2020 8:00', '1.7.2020 9:00');
    await expect(panel.getByRole('alert')).toContainText('This time has passed');
    await schedule('1.7.2099 8:00', '1.7.2099 9:00');
    await expect(panel).toContainText('Starts on 01.07.2099 08:00');
    await expect(panel.getByText('Saved.')).toBeVisible();
    expect((await portal.guest.get('/portal-setting/maintenance/due')).startsAt).toBe('2099-07-01T07:00:00.000Z');

    await schedule('1.7.2020 8:00', '1.7.2099 9:00');
    await expect(panel).toContainText('On until 01.07.2099 09:00');
    await inspect(page, 'running maintenance');
    await press(panel, 'End maintenance now');
    await press(page.getByRole('dialog'), 'End maintenance now');
    await expect(panel).toContainText('Off, and not scheduled');
    await expect(field(panel, 'Scheduled end')).toHaveValue('');
    expect((await portal.guest.get('/portal-setting/maintenance')).enabled).toBe(false);
  });

  test(
    'a date filter keeps each typed digit, and says when it is not applied',
    FULL_RUN_ONLY,
    async ({ page, portal }) => {
      await openAs(page, portal.demo.admin, '/console/audit?from=2020-12-15T10:00');
      const from = field(page, 'From');
      await expect(page.getByRole('table')).toBeVisible();
      await from.clear();
      await from.pressSequentially('28.12.2099');
      await expect(page.getByRole('table')).toBeHidden();
      await page.reload();
      await expect(from).toHaveValue('28.12.2099');
      await from.fill('28.12.');
      await from.blur();
      await expect(page.getByText('Not applied.')).toBeVisible();
      await expect(from).toHaveValue('28.12.');
      await inspect(page, 'incomplete date filter');
    },
  );
});

test('a reviewer who opens an administrator’s page gets no form', FULL_RUN_ONLY, async ({ page, portal }) => {
  await openAs(page, portal.demo.reviewer, '/console');
  for (const name of ['faq', 'staff', 'Countries/', 'settings', 'audit', 'jobs']) {
    await page.goto(`/console/${name}`);
    await expect(heading(page)).toHaveText('Only for administrators');
  }
  await inspect(page, 'only for administrators');
});

test('a second save right after the first is not taken for a colleague’s', FULL_RUN_ONLY, async ({ page, portal }) => {
  await openAs(page, portal.demo.admin, '/console/settings');
  const panel = page.getByRole('region', { name: 'On the contact form' });
  await field(panel, 'Announcement').fill('First');
  const stored = async () => (await (await portal.staff()).get('/console/notices')).announcement.text;
  let reload;
  const isReloading = new Promise((resolve) => {
    reload = resolve;
  });
  await page.route('**/console/notices', (route) => isReloading.then(() => route.continue()));
  await press(panel, 'Save announcement');
  await expect.poll(stored).toBe('First');
  await field(panel, 'Announcement').fill('Second');
  await expect(panel.getByRole('button', { name: 'Save announcement' })).toBeDisabled();
  reload();
  await press(panel, 'Save announcement');
  await expect(panel.getByText('Saved.')).toBeVisible();
  expect(await stored()).toBe('Second');
});
