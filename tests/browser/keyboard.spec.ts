// Once a page is open, these tests only press keys.
import { startBaseline } from '../support/baseline.ts';
import { product, registrationForm } from '../support/portal-client.ts';
import { expect, startDemo, test } from './fixtures.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, heading, openAs } from './steps.ts';

const MAX_TABS = 80;

function keyboardOf(page) {
  async function tabTo(target) {
    const element = await target.elementHandle();
    for (let tabs = 0; tabs < MAX_TABS; tabs += 1) {
      if (await element.evaluate((node) => node.matches(':focus-visible'))) return;
      await page.keyboard.press('Tab');
    }
    throw new Error(`Tab does not reach ${target}.`);
  }
  async function pressOn(target, key) {
    await tabTo(target);
    await page.keyboard.press(key);
  }
  const control = (role, name) => page.getByRole(role, { name, exact: typeof name === 'string' }).first();
  return {
    activate: (role, name) => pressOn(control(role, name), 'Enter'),
    tick: (role, name) => pressOn(control(role, name), 'Space'),
    /** For a select field, give the first letters of the option. */
    async type(values) {
      for (const [label, text] of Object.entries(values)) {
        await tabTo(field(page, label).first());
        await page.keyboard.type(text);
      }
    },
  };
}

test(
  'a guest registers with only the keyboard, including the terms, the captcha and the error list',
  FULL_RUN_ONLY,
  async ({ page }) => {
    const demo = await startDemo();
    const form = registrationForm();
    const { activate, tick, type } = keyboardOf(page);
    try {
      await page.goto(`${demo.url}/login`);
      await activate('link', 'Register');
      await expect(heading(page)).toHaveText('Register your company');
      await tick('radio', 'Ms');
      await page.keyboard.press('ArrowRight');
      await type({
        'First name': form.firstName,
        'Last name': form.lastName,
        'E-mail address': form.email,
        Password: form.password,
        'Repeat the password': form.password,
        'Company name': form.companyName,
      });
      await tick('radio', 'Commercial software supplier');
      await type({
        'Street and number': form.address.street,
        Postcode: form.address.zip,
        City: form.address.city,
        Country: 'Belg',
        Phone: form.phone,
        'Product name': 'Till',
        'Software supplier': 'Sample',
        'Software country': 'Pol',
      });
      await tick('checkbox', 'Pharmacy');
      await activate('button', 'Read the terms and conditions');
      await activate('button', 'I have read them');
      await expect(page.getByRole('button', { name: 'Read the terms and conditions' })).toBeFocused();
      await tick('checkbox', /^I accept the terms/);
      await tick('checkbox', /robot/);
      await expect(page.locator('altcha-widget')).toContainText('Verified');
      await activate('button', 'Register');

      await expect(page.getByRole('alert').first()).toBeFocused();
      await activate('button', 'Product 1, version: This field is required.');
      await page.keyboard.type('1.0\n');
      await expect(heading(page)).toHaveText('Check your inbox');
      await expect(page.getByRole('main')).toBeFocused();

      await demo.confirm(form.email);
      const { id } = await demo.waiting(form.email, 'pl');
      expect(await (await demo.staff()).get(`/console/registrations/${id}`)).toMatchObject({
        applicant: { salutation: 'mr', address: form.address, activityAreas: ['PHARMACY'] },
        software: [{ productName: 'Till', version: '1.0', supplier: 'Sample' }],
      });
    } finally {
      await page.close();
      await demo.running.stop();
    }
  },
);

test(
  'a supplier fills in the online protocol with only the keyboard, including chapter 8',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier({ software: [product('pt')] });
    const run = await startBaseline(supplier);
    await run.play();
    const { activate, type } = keyboardOf(page);
    async function continueTo(chapter) {
      await activate('button', 'Next');
      await expect(page.getByRole('heading', { name: chapter })).toBeFocused();
    }
    await openAs(page, supplier, '/portal/baseline-testing');
    await activate('link', 'or fill out online protocol instead');
    await continueTo('2. Change history');
    await continueTo('3. Test info');
    await type({ 'Planned market introduction': 'March 2027' });
    await continueTo('4. Contact');
    await type({ 'Position or role': 'Test lead' });
    for (const chapter of ['5. Results', '6. Recommendations', '7. Approval', '8. Appendix']) await continueTo(chapter);
    await type({ 'Setup procedure': 'As in production', Hardware: 'A till' });
    await activate('button', 'Use this setup for every case');
    await continueTo('9. Submit');
    await activate('button', 'Submit');
    await expect(page.getByText('Your protocol has been submitted')).toBeVisible();

    const [{ id }] = (await run.status()).submissions;
    const { protocol } = await (await portal.staff()).get(`/console/submissions/${id}`);
    expect(protocol).toMatchObject({
      testInfo: { plannedMarketIntroduction: 'March 2027' },
      contact: { role: 'Test lead' },
      appendix: Array(5).fill({ setupProcedure: 'As in production', hardware: 'A till' }),
    });
  },
);
