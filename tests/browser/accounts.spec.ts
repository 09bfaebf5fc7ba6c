import { linkIn, PASSWORD, registrationForm } from '../support/portal-client.ts';
import { expect, test } from './fixtures.ts';
import { alwaysInspect, inspect } from './inspect.ts';
import { FULL_RUN_ONLY, fullRunStep } from './quick-run.ts';
import { acceptTerms, field, fill, follow, fromAccountMenu, heading, openAs, press, signIn } from './steps.ts';

test('an invalid registration form keeps the input, lists each error, and asks before the user leaves', async ({
  page,
}) => {
  await page.goto('/register');
  await fill(page, {
    'First name': 'R2D2',
    'Last name': 'Żółć',
    'E-mail address': 'ada@',
    Password: 'Tulip',
    'Repeat the password': 'Tulips',
    Phone: '12',
  });
  await expect(page.getByRole('list', { name: 'Password policy' }).getByText(': met')).toHaveCount(3);
  await field(page, 'Country').selectOption('United Kingdom');
  await expect(field(page, 'NHS ID')).not.toHaveAttribute('required');
  await field(page, 'I accept the terms and conditions').check();
  await press(page, 'Register');
  const summary = page
    .getByRole('alert')
    .filter({ hasText: 'There are invalid inputs, marked in red. Please check the form again' });
  await expect(summary).toBeFocused();
  for (const message of [
    'Salutation: Please select one of the options above.',
    'First name: This field must contain only letters.',
    'E-mail address: Please enter a valid email address.',
    'Repeat the password: Passwords do not match.',
    'Phone: Please enter a valid phone number.',
    'Product 1, version: This field is required.',
    'Activity areas: Must have at least 1 item(s).',
    'Please read the terms and conditions first.',
  ]) {
    await expect(summary).toContainText(message);
  }
  await alwaysInspect(page, 'registration with errors');
  await summary.getByRole('button', { name: /^First name/ }).click();
  await expect(field(page, 'First name')).toBeFocused();
  await follow(page, 'Sign in');
  await press(page, 'Stay');
  await expect(field(page, 'Last name')).toHaveValue('Żółć');
  await follow(page, 'Sign in');
  await press(page, 'Leave');
  await expect(page).toHaveURL('/login');
});

test(
  'an unconfirmed supplier gets a new confirmation link, is rejected, and applies again',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const form = registrationForm();
    await portal.guest.post('/user/register', form);
    await page.goto('/confirm-registration?e=x');
    await expect(page.getByText('We could not confirm your address')).toBeVisible();
    await follow(page, 'Go to sign-in');
    await signIn(page, form);
    await press(page, 'Send the link again');
    await page.goto(linkIn(await portal.mail(form.email, /Confirm/, 2)).href);
    await expect(page.getByText('Your address is confirmed')).toBeVisible();
    await page.reload();
    await expect(page.getByText('Email address is already confirmed')).toBeVisible();

    await openAs(page, portal.demo.reviewer, `/console/registrations/${(await portal.waiting(form.email)).id}`);
    await page.getByRole('radio', { name: 'Reject', exact: true }).check();
    await page.getByRole('radio', { name: 'Not enough information' }).check();
    await field(page, 'Message to the supplier').fill('Which <b>pharmacies</b> use it?');
    await press(page, 'Send the decision');
    await expect(page.getByText('Rejected', { exact: true })).toHaveCount(2);

    await page.goto('/login');
    await signIn(page, form);
    await expect(page.getByRole('alert')).toContainText(
      /more information is needed.*Which <b>pharmacies<\/b> use it\?/,
    );
    await inspect(page, 'sign-in rejected');
    await follow(page, 'register again');
    await fill(page, { 'E-mail address': form.email, Password: form.password });
    await press(page, 'Continue');
    await acceptTerms(page);
    await press(page, 'Register');
    await expect(heading(page)).toHaveText('Your new application was sent');
    await portal.waiting(form.email);
    await follow(page, 'Sign in');
    await signIn(page, form);
    await expect(page.getByRole('status').filter({ hasText: 'still being processed' })).toBeFocused();
    await portal.decide(form.email, { status: 'ACCEPTED' });
    await press(page, 'Sign in');
    await expect(page).toHaveURL('/portal');
  },
);

test('a supplier resets a forgotten password', async ({ page, portal }) => {
  const supplier = await portal.supplier();
  await page.goto('/login');
  for (let attempt = 1; attempt <= 3; attempt += 1) {
    await expect(page.getByRole('link', { name: 'Reset your password' })).toHaveCount(0);
    await Promise.all([page.waitForResponse(/auth\/login/), signIn(page, { ...supplier, password: 'wrong' })]);
    await expect(page.getByRole('alert')).toBeFocused();
  }
  await follow(page, 'Reset your password');
  await expect(heading(page)).toHaveText('Forgot your password?');
  await field(page, 'E-mail address').fill('nobody@nowhere.example');
  await press(page, 'Mail me a link');
  await expect(page.getByRole('alert')).toContainText('We could not find your account');
  await field(page, 'E-mail address').fill(supplier.email);
  await press(page, 'Try again');
  const link = linkIn(await portal.mail(supplier.email, /Reset/)).href;
  await page.goto(link);
  for (const [password, outcome] of [
    ['Password1!', 'Please create a stronger password'],
    ['Maple-Lantern-48', 'Your password has been changed'],
  ]) {
    await fill(page, { 'New password': password, 'Repeat the password': password });
    await press(page, 'Save the new password');
    await expect(page.getByText(outcome)).toBeVisible();
  }
  await page.goto(link);
  await expect(page.getByRole('alert')).toContainText('Your password reset link has expired');
  await openAs(page, { ...supplier, password: 'Maple-Lantern-48' }, '/portal');
});

test('a supplier applies for a second country, is rejected, applies again, is accepted and switches to it', async ({
  page,
  portal,
}) => {
  const supplier = await portal.supplier();
  await openAs(page, supplier, '/portal/profile');
  const row = page.getByRole('table', { name: 'Software countries' }).getByRole('row').filter({ hasText: 'Portugal' });
  await press(page, 'Apply for another country');
  await field(page, 'Software country').selectOption('Portugal');
  await press(page, 'Send the application');
  await expect(row).toContainText('Pending review');
  await portal.decide(supplier.email, { status: 'REJECTED', message: 'Name a customer here.' }, 'pt');
  await expect(row).toContainText(/Rejected.*Name a customer here\./);
  await press(row, 'Apply again');
  await press(page, 'Send the application');
  await portal.decide(supplier.email, { status: 'ACCEPTED' }, 'pt');
  const stored = () => page.evaluate(() => JSON.parse(localStorage.swsuser));
  const before = await stored();
  await press(page, 'Switch to Portugal');
  await expect(page.getByRole('button', { name: 'Account: Portugal' })).toBeVisible();
  expect(await stored()).toMatchObject({
    selectedSoftwareCountry: 'pt',
    token: expect.not.stringContaining(before.token),
  });
});

test('in the profile, a supplier changes the newsletter, password and e-mail address, and unlocks the sandbox user', async ({
  page,
  portal,
}) => {
  const supplier = await portal.connectedSupplier();
  await openAs(page, supplier, '/portal/profile');
  await field(page, 'Send me the newsletter').click();
  await field(page, 'Role').selectOption('Wholesaler');
  await expect
    .poll(async () => [
      (await supplier.get('/user/profile')).activateNewsletter,
      (await supplier.get('/user/sandbox')).user.role,
    ])
    .toEqual([true, 'WHOLESALER']);
  for (let count = 0; count < 4; count += 1)
    await supplier.soap.send('G482', undefined, { password: 'Wrong-password-1' });
  await press(page, 'Unlock');
  await field(page, 'Your portal password').fill(PASSWORD);
  await press(page, 'Confirm');
  await expect(page.getByText(/^Active since/)).toBeVisible();

  await press(page, 'Change password');
  await fill(page, {
    'Your portal password': PASSWORD,
    'New password': 'Maple-Lantern-48',
    'Repeat the password': 'Maple-Lantern-48',
  });
  await press(page, 'Save the new password');
  await expect(page.getByText('Your password has been changed')).toBeVisible();
  await press(page, 'Close');
  await press(page, 'Change e-mail address');
  await fill(page, { 'New e-mail address': 'moved@browser.example', 'Your portal password': 'Maple-Lantern-48' });
  await press(page, 'Mail a confirmation link');
  await page.goto(linkIn(await portal.mail('moved@browser.example', /new e-mail address/)).href);
  await press(page, 'Use this address');
  await expect(page.getByText('You now sign in as moved@browser.example.')).toBeVisible();
});

test('an administrator invites a reviewer, edits a country and the imprint, and sends a test mail', async ({
  page,
  portal,
}) => {
  await openAs(page, portal.demo.admin, '/console/countries');
  await press(page, 'Edit Cyprus');
  await field(page, 'Support phone').fill('+357 22 000000');
  await press(page, 'Save country');
  await expect(page.getByRole('row', { name: /Cyprus/ })).toContainText('+357 22 000000');
  await follow(page, 'Settings');
  await press(page, 'Edit Imprint');
  await field(page, 'Text').fill('Run by **us**. <script>alert(1)</script>');
  await press(page, 'Publish a new version');
  await press(page, 'Send a test mail');
  await expect(page.getByText('The mail server accepted the test mail.')).toBeVisible();
  await follow(page, 'Staff');
  await press(page, 'Invite someone');
  await fill(page, { 'E-mail address': 'cy@staff.example', Name: 'Sample Cypriot' });
  await page.getByRole('checkbox', { name: 'Cyprus' }).check();
  await press(page, 'Mail the invitation');
  await expect(page.getByRole('row', { name: /Sample Cypriot/ })).toContainText('Invited');
  await fromAccountMenu(page, 'Sign Out');
  await expect(page).toHaveURL('/console/login');

  await page.goto('/imprint');
  await expect(page.getByRole('main')).toContainText(/Run by us. <script>alert\(1\)<\/script>.*\+357 22 000000/s);

  await fullRunStep('the reviewer sets a password, and cannot manage staff', async () => {
    await page.goto(linkIn(await portal.mail('cy@staff.example', /console/)).href);
    await fill(page, { Password: PASSWORD, 'Repeat the password': PASSWORD });
    await press(page, 'Save the password');
    await follow(page, 'Sign in');
    await signIn(page, { email: 'cy@staff.example', password: PASSWORD });
    await expect(page.getByRole('navigation', { name: 'Console' })).toContainText('Registrations');
    await expect(page.getByRole('link', { name: 'Staff' })).toHaveCount(0);
  });
});
