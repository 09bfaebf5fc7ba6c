import { linkIn, PASSWORD, product, registrationForm } from '../support/portal-client.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, fill, fillRegistration, heading, openAs, press, signIn } from './steps.ts';

test(
  'a registration ignores hidden fields, and asks for the terms again if they change',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const form = registrationForm();
    const admin = await portal.staff();
    await page.goto('/register');
    await field(page, 'Country').selectOption('United Kingdom');
    await field(page, 'NHS ID').fill('x'.repeat(51));
    await fillRegistration(page, form);
    await page.getByRole('checkbox', { name: 'Hospital' }).check();
    await field(page, 'Remarks: hospital').fill('x'.repeat(2001));
    await page.getByRole('checkbox', { name: 'Hospital' }).uncheck();

    const { markdown, version } = await portal.guest.get('/legal/terms');
    await admin.put('/console/legal/terms', { markdown: `${markdown}\n\nOne more clause.` });
    await press(page, 'Register');
    await expect(page.getByRole('alert').first()).toContainText('have changed since you read them');
    await expect(field(page, 'I accept the terms and conditions')).not.toBeChecked();
    await inspect(page, 'registration with changed terms');
    await press(page, 'Read the terms and conditions');
    await expect(page.getByRole('dialog')).toContainText('One more clause.');
    await press(page, 'I have read them');
    await field(page, 'I accept the terms and conditions').check();
    await expect(page.getByText('have changed since')).toHaveCount(0);
    await press(page, 'Register');
    await expect(heading(page)).toHaveText('Check your inbox');
    const [{ id }] = (await admin.get('/console/registrations', { search: form.email })).docs;
    expect((await admin.get(`/console/registrations/${id}`)).termsVersion).toBe(version + 1);
  },
);

test(
  'a half-written decision survives a colleague’s decision, and waits until the new application is read',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const form = await portal.applicant();
    const { id } = await portal.waiting(form.email);
    const admin = await portal.staff();
    const send = page.getByRole('button', { name: 'Send the decision' });
    await openAs(page, portal.demo.reviewer, `/console/registrations/${id}`);
    await page.getByRole('radio', { name: 'Accept' }).check();
    await field(page, 'Message to the supplier').fill('Half written');
    await portal.decide(form.email, { status: 'REJECTED' });
    await expect(page.getByText('has decided in the meantime')).toBeVisible();
    await expect(send).toHaveCount(0);
    await inspect(page, 'decision overtaken');

    await portal.guest.post('/user/register', { ...form, furtherRemarks: 'The second attempt' });
    await expect(page.getByText('The application has changed')).toBeVisible();
    await expect(send).toHaveCount(0);
    await press(page, 'I have read the new application');
    await expect(field(page, 'Message to the supplier')).toHaveValue('Half written');

    const access = `/console/suppliers/${(await admin.get(`/console/registrations/${id}`)).supplierId}/active`;
    await admin.put(access, { active: false });
    await expect(page.getByRole('radio', { name: 'Accept' })).toHaveCount(0);
    await admin.put(access, { active: true });
    await page.getByRole('radio', { name: 'Reject permanently' }).check();
    await page.getByRole('radio', { name: 'Not enough information' }).check();
    await send.click();
    await expect(page.getByText('“Half written”')).toBeVisible();
    await expect(field(page, 'Message to the supplier')).toHaveCount(0);

    await page.goto('/login');
    await signIn(page, form);
    await expect(page.getByRole('alert')).toContainText('Your registration was rejected permanently');
    await expect(page.getByRole('alert')).not.toContainText('again');
  },
);

test('an application for a country keeps its text when its row changes', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.supplier();
  const apply = () => supplier.post('/user/country/register', { software: [product('pt')] });
  await apply();
  await portal.decide(supplier.email, { status: 'REJECTED' }, 'pt');
  await openAs(page, supplier, '/portal/profile');
  await press(page, 'Apply again');
  await field(page, 'Remarks for the reviewer').fill('Half written');
  await apply();
  await expect(page.getByText('Pending review')).toBeVisible();
  await press(page, 'Send the application');
  await expect(page.getByRole('dialog')).toContainText('still in review');
  await expect(field(page, 'Remarks for the reviewer')).toHaveValue('Half written');
});

test(
  'mailed links change only their own account, whoever is signed in to the browser',
  FULL_RUN_ONLY,
  async ({ browser, page, portal }) => {
    const [owner, stranger] = [await portal.supplier(), await portal.supplier()];
    const email = `moved.${owner.email}`;
    const stored = () => page.evaluate(() => JSON.parse(localStorage.swsuser).email);
    await owner.post('/user/email/change', { email, currentPassword: PASSWORD });
    const otherDevice = await browser.newPage({ baseURL: portal.url });
    await openAs(otherDevice, owner, '/portal');
    await otherDevice.getByRole('button', { name: /^Account/ }).click();
    await openAs(page, stranger, '/portal');
    await page.goto(linkIn(await portal.mail(email, /new e-mail address/)).href);
    await press(page, 'Use this address');
    await expect(page.getByText(`This browser is signed in as ${stranger.email}`)).toBeVisible();
    expect(await stored()).toBe(stranger.email);
    await expect(otherDevice.getByRole('menu')).toContainText(email);
    await otherDevice.close();

    await portal.guest.post('/user/password/forgot', { email });
    await page.goto(linkIn(await portal.mail(email, /Reset/)).href);
    await fill(page, { 'New password': 'Maple-Lantern-48', 'Repeat the password': 'Maple-Lantern-48' });
    await press(page, 'Save the new password');
    await expect(page.getByText('Your password has been changed')).toBeVisible();
    expect(await stored()).toBe(stranger.email);
  },
);

test('a member of staff is not saved on top of a colleague’s change', FULL_RUN_ONLY, async ({ page, portal }) => {
  const admin = await portal.staff();
  const details = { email: 'twice@staff.example', name: 'Twice Edited', role: 'REVIEWER', countries: ['nl'] };
  const { id } = await admin.post('/console/staff', details);
  await openAs(page, portal.demo.admin, '/console/staff');
  await press(page, 'Resend the invitation of Twice Edited');
  await press(page.getByRole('dialog'), 'Resend');
  await portal.mail(details.email, /console/, 2);
  await press(page, 'Edit Twice Edited');
  await field(page, 'Job title').fill('Lead');
  await admin.put(`/console/staff/${id}`, { ...details, countries: ['fr'] });
  await press(page, 'Save');
  await expect(page.getByRole('alert')).toContainText(/Countries.*Netherlands.*France/);
  await press(page, 'Save');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await admin.get('/console/staff')).toContainEqual(
    expect.objectContaining({ id, title: 'Lead', countries: ['fr'] }),
  );
});
