import { startBaseline } from '../support/baseline.ts';
import { contactForm, linkIn, PASSWORD, product } from '../support/portal-client.ts';
import { PNG } from '../support/screenshots.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, follow, fromAccountMenu, openAs, press, visit } from './steps.ts';

const NOTE = 'Between us: this looks fishy.';

async function write(scope, kind, text, button) {
  await scope.getByRole('radio', { name: kind }).check();
  await field(scope, 'Your message').fill(text);
  await press(scope, button);
  await expect(scope.getByRole('list', { name: 'Comments' })).toContainText(text);
}

test(
  'a reviewer asks about a step, the supplier answers, and a colleague certifies',
  FULL_RUN_ONLY,
  async ({ page, context, portal }) => {
    const supplier = await portal.connectedSupplier();
    const run = await startBaseline(supplier, { productName: 'Talking Till' });
    await run.play(run.steps.filter((step) => step !== run.step('G110', 'T2')));
    await run.upload();
    const colleague = { email: 'carl@conversation.example', password: PASSWORD };
    await (await portal.staff()).post('/console/staff', {
      ...colleague,
      name: 'Carl Colleague',
      role: 'REVIEWER',
      countries: ['be'],
    });
    const token = linkIn(await portal.mail(colleague.email, /console/)).searchParams.get('t');
    await portal.guest.post('/console/auth/password', { token, password: PASSWORD });

    const own = await context.newPage();
    const received = [];
    own.on(
      'response',
      (response) => response.url().includes('/api/') && received.push(response.text().catch(() => '')),
    );
    await openAs(own, supplier, '/portal/baseline-testing');

    await openAs(page, portal.demo.reviewer, '/console/baselines?search=talking');
    await follow(page, `Talking Till ${run.form.productVersion}`);
    await press(page, 'Take it');
    await press(page, 'G110 T2: Not run');
    const drawer = page.getByRole('dialog', { name: /^G110 T2/ });
    await field(drawer, 'Your message').fill('Half a thought');
    await page.keyboard.press('Escape');
    await press(page, 'Stay');
    await write(drawer, 'Internal note', NOTE, 'Save the note');
    await write(drawer, 'Question', 'Why did you skip this step?', 'Ask the supplier');
    await inspect(page, 'a question about a step');
    await page.keyboard.press('Escape');
    await follow(page, 'Back to baselines');
    await expect(page.getByText('Nothing matches')).toBeVisible();

    await own.getByRole('link', { name: /^Open the question about the baseline test of Talking Till/ }).click();
    await expect(own.getByRole('listitem').filter({ hasText: 'Why did you skip' })).toContainText(
      /G110 T2.*Waiting for an answer/,
    );
    await inspect(own, 'an open question');
    await field(own, 'Your answer').fill('Our pharmacies never get such packs.');
    await press(own, 'Send the answer');
    await expect(page.getByRole('row', { name: /Talking Till.*In review/ })).toBeVisible();

    await openAs(page, colleague, `/console/baselines/${run.statusId}`);
    await press(page, 'Take over');
    await expect(page.getByText('Assigned to you')).toBeVisible();
    const unmetWarning = page.getByText('The country’s requirements are not met');
    await expect(unmetWarning).toBeVisible();
    await expect(page.getByRole('list', { name: 'Comments' }).getByRole('listitem')).toContainText([
      NOTE,
      'Why did',
      /G110 T2.*Our pharmacies/,
    ]);
    for (const what of ['G110 T2', 'ANSWERS']) {
      await press(page, 'Waive a step or check');
      await field(page, 'Step or check').selectOption(what);
      await field(page, 'Reason').fill('Shown on site.');
      await press(page, 'Waive it');
      await expect(page.getByText(`${what} waived`)).toBeVisible();
    }
    await expect(page.getByRole('button', { name: /, waived$/ })).toHaveText(['T2 waived']);
    await expect(page.locator('summary').filter({ hasText: 'Waived' })).toContainText(['ANSWERS']);
    await page.getByRole('radio', { name: 'Certify' }).check();
    await expect(unmetWarning).toBeHidden();
    await inspect(page, 'a review with waivers');
    await press(page, 'Send the decision');
    await expect(page.getByText('Your decision is saved')).toBeVisible();

    await follow(own, 'Open its steps and calls');
    await press(own, 'G110 T2: Not run');
    await expect(own.getByRole('dialog').getByRole('list', { name: 'Comments' }).getByRole('listitem')).toHaveCount(2);
    await own.keyboard.press('Escape');
    await follow(own, 'Open the certificate');
    await expect(own.getByText('The reviewer waived step G110 T2: “Shown on site.”')).toBeVisible();
    await inspect(own, 'a certificate with waivers');
    await visit(own, '/portal/activity');
    await expect(own.getByText(/Asked a question about Talking Till/)).toBeVisible();
    await portal.mail(supplier.email, /is certified/);
    const everything = JSON.stringify([await Promise.all(received), await portal.mails(supplier.email, /./)]);
    expect(everything).toContain('Why did you skip');
    expect(everything).not.toContain('fishy');
  },
);

test(
  'a reviewer reaches its suppliers with a notice, a reminder and an answer',
  FULL_RUN_ONLY,
  async ({ page, context, portal }) => {
    const supplier = await portal.connectedSupplier({ companyName: 'Late Mover', software: [product('si')] });
    await supplier.soap.send('G110', (await supplier.createSet()).of('UNKNOWN_SERIAL')[0], { version: 'v4' });
    const admin = await portal.staff();
    const interfaceVersions = [{ version: 'v4', endsOn: '2099-06-30' }, { version: 'v5' }];
    await admin.put('/console/countries/si/requirements', { checks: [], interfaceVersions, questions: [] });
    const own = await context.newPage();
    await openAs(own, supplier, '/portal');
    await expect(own.getByText('In Slovenia, v4 ends on 30.06.2099.')).toBeVisible();

    await openAs(page, portal.demo.admin, '/console/suppliers?show=ending&country=si');
    await press(page, 'Remind Late Mover (Slovenia)');
    await expect(page.getByRole('region', { name: 'Preview of the mail' })).toContainText('v4 ends on 30.06.2099');
    await inspect(page, 'a reminder');
    await press(page, 'Send to 1 person');
    await press(page, 'Done');
    await follow(page, 'Service notices');
    await press(page, 'Write a service notice');
    await field(page, 'Country').selectOption('si');
    await field(page, 'Title').fill('v4 is ending');
    await field(page, 'Text').fill('Move to **v5** in time.');
    await field(page, 'Title').press('Enter');
    await expect(page.getByRole('region', { name: 'Preview of the mail' })).toContainText(
      /1 person of 1 supplier.*Move to v5 in time/,
    );
    await press(page, 'Send to 1 person');

    await visit(own, '/portal/testing?view=calls');
    await expect(own.getByRole('row', { name: /v4 ends on 30.06.2099/ })).toBeVisible();
    await expect(own.getByText('Move to v5 in time.')).toBeVisible();
    await inspect(own, 'a service notice and an ending version');
    await press(own, 'Acknowledge for my company: v4 is ending');
    await expect(own.getByRole('region', { name: 'Service notices' })).toHaveCount(0);
    await expect(page.getByRole('row', { name: /v4 is ending/ })).toContainText(/1 mailed.*1 of 1 acknowledged/);
    await press(page, 'Write a service notice');
    await field(page, 'Country').selectOption('si');
    await field(page, 'Title').fill('v4 is ending');
    await field(page, 'Text').fill('Move to **v5** in time.');
    await press(page, 'Send to 1 person');
    await expect(page.getByRole('dialog')).toContainText('This notice was not sent again');
    await press(page, 'Done');
    await expect(page.getByRole('row', { name: /v4 is ending/ })).toHaveCount(1);
    await follow(page, 'Audit trail');
    await expect(page.getByRole('row', { name: /notice\.sent.*v4 is ending/ })).toContainText('Recipients: 1');

    const { id, reference } = await supplier.post('/user/contact/auth', contactForm({ country: 'si' }));
    await fromAccountMenu(own, 'My requests');
    await follow(own, reference);
    await admin.post(`/console/support/${id}/answer`, { message: 'Please send a picture.' });
    await expect(own.getByText('Please send a picture.')).toBeVisible();
    await field(own, 'File').setInputFiles({ name: 'till.png', mimeType: 'image/png', buffer: PNG });
    await press(own, 'Send the reply');
    await expect(field(own, 'File')).toHaveValue('');
    await visit(page, `/console/support/${id}`);
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download till.png')]);
    expect(download.suggestedFilename()).toBe('till.png');

    await visit(own, '/portal/documentation');
    await field(own, 'Search documents, tutorials and FAQ').fill('caps lock');
    await expect(own.getByRole('list', { name: 'Search results' })).toContainText('Caps Lock');
    await inspect(own, 'search results');
  },
);
