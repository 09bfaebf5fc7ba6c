import { expect } from '@playwright/test';

/** Finds a field by its whole label, with or without the asterisk of a required field. */
export const field = (scope, label) => scope.getByLabel(new RegExp(`^${label}( \\*)?$`));
export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
export const heading = (page) => page.getByRole('heading', { level: 1 });

/** Clicks a link and waits for the new page, because the old page stays visible while the new script loads. */
export async function follow(scope, name) {
  const link = scope.getByRole('link', { name, exact: true }).first();
  await link.click();
  await link.page().waitForFunction(() => window.__TSR_ROUTER__?.state.status !== 'pending');
}

export async function fill(scope, values) {
  for (const [label, value] of Object.entries(values)) await field(scope, label).fill(value);
}

export async function signIn(page, { email, password }) {
  await fill(page.getByRole('main').locator('form').first(), { 'E-mail address': email, Password: password });
  await press(page, 'Sign in');
}

/** Navigates without a reload, as a link does. */
export const visit = (page, href) => page.evaluate((href) => window.__TSR_ROUTER__.navigate({ href }), href);

/** Signs in through the API and opens a page. The sign-in form has its own tests. */
export async function openAs(page, { email, password }, path) {
  const [key, login] = path.startsWith('/console')
    ? ['swsstaff', '/api/console/auth/login']
    : ['swsuser', '/api/user/auth/login'];
  const answer = await page.request.post(login, { data: { email, password } });
  await expect(answer).toBeOK();
  // Local storage can be written only from a page of the portal's origin.
  if (page.url() === 'about:blank') await page.goto('/api/health');
  await page.evaluate((entry) => localStorage.setItem(...entry), [key, await answer.text()]);
  await page.goto(path);
  await expect(heading(page)).toBeVisible();
}

export async function fromAccountMenu(page, name) {
  await page.getByRole('button', { name: /^Account/ }).click();
  await page.getByRole('menuitem', { name }).click();
}

export async function acceptTerms(page) {
  await press(page, 'Read the terms and conditions');
  await press(page, 'I have read them');
  await field(page, 'I accept the terms and conditions').check();
}

export async function fillRegistration(page, form) {
  await page.getByRole('radio', { name: 'Ms' }).check();
  await page.getByRole('radio', { name: 'Commercial software supplier' }).check();
  await fill(page, {
    'First name': form.firstName,
    'Last name': form.lastName,
    'E-mail address': form.email,
    Password: form.password,
    'Repeat the password': form.password,
    'Company name': form.companyName,
    'Street and number': form.address.street,
    Postcode: form.address.zip,
    City: form.address.city,
    Phone: form.phone,
    'Product name': 'Till',
    Version: '1.0',
    'Software supplier': form.companyName,
  });
  await field(page, 'Country').selectOption('Belgium');
  await field(page, 'Software country').selectOption('Belgium');
  await page.getByRole('checkbox', { name: 'Pharmacy' }).check();
  await acceptTerms(page);
}
