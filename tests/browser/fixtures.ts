import { rmSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { startProcess, tempFolder } from '../support/cli.ts';
import { portalClient } from '../support/portal-client.ts';

export { expect };

export async function startDemo(settings) {
  const running = await startProcess('demo', { DATA_DIR: settings.DATA_DIR ?? tempFolder(), ...settings });
  return {
    ...portalClient(running.url, running.demo),
    running,
    async remove() {
      await running.stop();
      rmSync(running.env.DATA_DIR, { recursive: true, force: true });
    },
  };
}

export const test = base.extend({
  portal: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const portal = await startDemo({ CAPTCHA: 'off', RATE_LIMITS: 'off' });
      await use(portal);
      await portal.remove();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ portal }, use) => use(portal.url),

  /** Fails a test in which a page throws, writes to the console, or asks another host for anything. */
  context: async ({ context }, use) => {
    const problems = [];
    // The browser itself reports each refused request.
    context.on(
      'console',
      (message) =>
        /^(Failed to load resource|WebSocket)|^\[DOM\]/.test(message.text()) || problems.push(message.text()),
    );
    context.on('weberror', (error) => problems.push(error.error().stack));
    context.on(
      'request',
      (request) => /^(http:\/\/127\.0\.0\.1|blob:|data:)/.test(request.url()) || problems.push(request.url()),
    );
    await use(context);
    expect(problems).toEqual([]);
  },
});

/** A field by its whole label, with or without the mark of a required one. */
export const field = (scope, label) => scope.getByLabel(new RegExp(`^${label}( \\*)?$`));
export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
export const heading = (page) => page.getByRole('heading', { level: 1 });

/** The old page stays while the new one's script loads, and must not be taken for it. */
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

export async function openAs(page, account, path) {
  await page.goto(path);
  await signIn(page, account);
  await page.waitForURL((url) => url.pathname === path.split('?')[0]);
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
  await press(page, 'Read the terms and conditions');
  await press(page, 'I have read them');
  await field(page, 'I accept the terms and conditions').check();
}

async function settle(page) {
  await expect(heading(page)).toHaveCount(1);
  await page.waitForLoadState('networkidle');
  await expect(page.locator('[data-loading-state]:visible')).toHaveCount(0);
}

/** WCAG 2.2 AA and no sideways scrolling: wide and light, then narrow and dark. With SCREENSHOTS set, it keeps pictures there. */
export async function inspect(page, name) {
  for (const [width, colorScheme] of [
    [1280, 'light'],
    [360, 'dark'],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    await settle(page);
    await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
    if (process.env.SCREENSHOTS) {
      const fullPage = (await page.getByRole('dialog').count()) === 0;
      await page.screenshot({
        path: `${process.env.SCREENSHOTS}/${name.replace(/\W+/g, '-').replace(/^-/, '')}-${width}.png`,
        fullPage,
      });
    }
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'])
      .analyze();
    expect
      .soft(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`),
        `${name} at ${width}`,
      )
      .toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), `${name} scrolls sideways at ${width}`)
      .toBeLessThanOrEqual(width);
  }
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.emulateMedia({ colorScheme: 'light' });
}
