// The baseline's pages while the log, another tab, the supplier or a colleague changes what they show.
import { startBaseline } from '../support/baseline.ts';
import { passAnswers } from '../support/checks.ts';
import { linkIn, product } from '../support/portal-client.ts';
import { pdfText } from '../support/read-pdf.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, fill, follow, openAs, press, visit } from './steps.ts';

// At any hour, the date in one of these two zones differs from the date in UTC.
const timezoneId = new Date().getUTCHours() < 11 ? 'Etc/GMT+12' : 'Etc/GMT-14';
test.use({ timezoneId });

const dialog = (page) => page.getByRole('dialog');
const decide = (staff, run, status) =>
  staff.post(`/console/baselines/${run.statusId}/decision`, { status, message: 'A reason.' });

async function confirm(page, name) {
  await press(page, name);
  await press(dialog(page), name);
}

test(
  'the protocol follows the log and other tabs, and can be reset after a denial',
  FULL_RUN_ONLY,
  async ({ page, context, portal }) => {
    const supplier = await portal.connectedSupplier();
    const run = await startBaseline(supplier);
    const [first, last] = [run.steps[0], run.step('G120', 'T4')];
    await run.play(run.steps.filter((step) => step !== first && step !== last));
    const address = (chapter) => `/portal/baseline-protocol?id=${run.statusId}&chapter=${chapter}`;
    let isLive = true;
    await context.routeWebSocket(/live/, (socket) =>
      socket.connectToServer().onMessage((message) => isLive && socket.send(message)),
    );
    await openAs(page, supplier, '/portal/faq');
    await page.evaluate(
      (key) =>
        localStorage.setItem(key, '[["","recommendations","None"],["results.G130","testedAt","2026-01-05T12:30"]]'),
      `protocolDraft:former@example.org:${run.statusId}`,
    );

    await visit(page, address(9));
    await press(page, 'Submit');
    await expect(page.getByText('First complete “3. Test info”, “4. Contact”')).toBeVisible();
    await expect(page.getByRole('alert')).toContainText('Planned market introduction');
    await expect(page.getByRole('alert')).toBeFocused();
    await inspect(page, 'protocol incomplete');

    const other = await context.newPage();
    await other.goto(address(4));
    await field(page, 'Planned market introduction').fill('March 2027');
    await expect(page.getByRole('alert')).toHaveCount(0);
    await field(other, 'Position or role').fill('Test lead');
    await press(other, '3. Test info');
    await expect(field(other, 'Planned market introduction')).toHaveValue('March 2027');
    await other.close();

    await press(page, '5. Results');
    const g110 = page.getByRole('region', { name: 'G110' });
    await expect(g110.getByRole('radio', { name: 'Failed' })).toBeChecked();
    await field(g110, 'Comment').fill('Scanned by hand, because the scanner at the counter was being repaired.');
    await run.send(first);
    await expect(g110.getByRole('radio', { name: 'Passed' })).toBeChecked();
    await field(g110, 'Date and time tested').fill('25.12.');
    await page.reload();
    await press(page, 'Next');
    await expect(page.getByRole('alert')).toContainText('G110, Date and time tested: Enter a date and a time');
    await expect(field(g110, 'Date and time tested')).toHaveValue('25.12.');
    await field(g110, 'Date and time tested').fill('25.12.2026 14:30');
    await press(page, '9. Submit');
    await expect(page.getByRole('row', { name: /G110/ })).toContainText('25.12.2026 14:30');
    isLive = false;
    await run.send(last);
    await press(page, 'Submit');
    await expect(page.getByText('Your protocol has been submitted')).toBeVisible();
    isLive = true;
    const [{ id }] = (await run.status()).submissions;
    const { protocol } = await supplier.get(`/baseline/submissions/${id}/evidence`);
    expect(protocol.results.map(({ result }) => result)).toEqual(Array(5).fill('pass'));
    expect(protocol).toMatchObject({ recommendations: 'None', contact: { role: 'Test lead' } });
    expect(protocol.results[2].testedAt).toBe('2026-01-05T12:30:00Z');
    expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(['swsuser']);

    await decide(await portal.staff(), run, 'CERTIFICATION_DENIED');
    await press(page, '4. Contact');
    await expect(field(page, 'Position or role')).toHaveValue('Test lead');
    await confirm(page, 'Reset this section');
    await expect(field(page, 'Position or role')).toHaveValue('');
    await press(page, '3. Test info');
    await expect(field(page, 'Planned market introduction')).toHaveValue('March 2027');
    await confirm(page, 'Reset all');
    await page.reload();
    await expect(field(page, 'Planned market introduction')).toHaveValue('');
  },
);

test(
  'a reviewer’s text outlasts a new submission and a colleague’s decision; a revocation shows everywhere',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    const colleague = await portal.staff();
    const run = await startBaseline(supplier);
    await run.play();
    const protocol = await run.protocol();
    protocol.results[0].comment = 'Scanned by hand, because the scanner at the counter was being repaired.';
    await supplier.post('/baseline/protocol/create', protocol);
    await openAs(page, portal.demo.reviewer, `/console/baselines/${run.statusId}`);
    await expect(page.getByRole('columnheader', { name: 'Tester' })).toBeVisible();
    const message = field(page, 'Message to the supplier');
    const send = page.getByRole('button', { name: 'Send the decision' });
    await message.fill('Half a thought');
    await run.upload();
    await expect(page.getByText('The supplier has submitted again')).toBeVisible();
    await expect(page.getByText('Verdicts of submission 1')).toBeVisible();
    await expect(send).toHaveCount(0);
    await inspect(page, 'review with a newer submission');
    await follow(page, 'Review submission 2');
    await expect(send).toBeVisible();
    await decide(colleague, run, 'CERTIFIED');
    await expect(page.getByText('has already certified submission 2')).toBeVisible();
    await expect(message).toHaveValue('Half a thought');
    await message.clear();

    const { certificateId } = await run.status();
    await supplier.put(`/certificates/${certificateId}/listed`, { listed: true });
    await press(page, 'Revoke');
    await field(page, 'Reason').fill('My reason');
    await colleague.post(`/console/baselines/${run.statusId}/revoke`, { message: 'Another version was sold.' });
    await expect(dialog(page)).toContainText(/has already revoked this certificate.*Another version was sold/);
    await expect(field(page, 'Reason')).toHaveValue('My reason');
    await page.keyboard.press('Escape');
    await press(page, 'Close without saving');

    const row = page.getByRole('row', { name: `Till ${run.form.productVersion} ` });
    await visit(page, '/console/baselines');
    await field(page, 'Status').selectOption('Revoked');
    await expect(row).toContainText('Revoked');
    await field(page, 'Status').selectOption('Denied');
    await expect(row).toHaveCount(0);

    const [, issued] = /Issued (\S+)/.exec(await pdfText(await portal.guest.get(`/certificates/${certificateId}/pdf`)));
    await openAs(page, supplier, '/portal/baseline-testing');
    await expect(page.getByRole('main')).toContainText('The certificate was revoked');
    await expect(page.getByRole('main')).not.toContainText('Denied');
    await expect(field(page, 'Show it as revoked on the public page of certified software')).toBeChecked();
    await inspect(page, 'baseline revoked');
    await follow(page, 'Open the revoked certificate');
    await expect(page.getByRole('main')).toContainText(`Issued${issued}`);
    await follow(page, 'All certified software');
    await expect(row).toContainText(`${issued} (UTC)Revoked`);
    await inspect(page, 'certified with a revoked product');
  },
);

test(
  'dialogs say what a run would replace, why packs cannot change, and what the reviewer has decided',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier({ software: ['be', 'fr'].map(product) });
    const { token } = await supplier.get('/user/auth/token', { selectedCountry: 'fr' });
    const run = await startBaseline(supplier);
    const french = await startBaseline({ ...portal.as(token), soap: supplier.soap }, run.form);
    await run.play();
    await french.play(french.steps.slice(0, 3));
    // A new sign-in opens the country that was chosen last.
    await supplier.get('/user/auth/token', { selectedCountry: 'be' });
    await run.upload();
    await openAs(page, supplier, '/portal/baseline-testing');

    await press(page, 'Use for another country');
    await field(page, 'Country').selectOption('France');
    await press(page, 'Use this run');
    await expect(dialog(page)).toContainText(/France has its own run.*3 of 22 steps passed/);
    await expect(dialog(page).getByRole('alert')).toHaveCount(0);
    expect((await french.status()).baselineTestPackage.id).toBe(french.id);
    await inspect(page, 'replace a run');
    await press(page, 'Replace that run');
    await expect(dialog(page)).toContainText('The baseline for France uses this run');
    await page.keyboard.press('Escape');

    await press(page, 'Request another pack');
    await fill(page, { 'Product name': 'Till', 'Product version': run.form.productVersion });
    await expect(dialog(page)).toContainText('This version is in review, so its packs cannot change');
    await expect(dialog(page).getByRole('button', { name: 'Generate' })).toHaveCount(0);
    await field(page, 'Product version').fill('next');
    await press(page, 'Generate');
    await expect(dialog(page)).toBeHidden();
    await field(page, 'Product version').selectOption(run.id);
    await expect(page.getByText('Before you request another pack, download the pack for Till next')).toBeVisible();

    await press(page, 'Upload another');
    await field(page, 'Protocol').setInputFiles({
      name: 'second.pdf',
      mimeType: 'application/pdf',
      buffer: Buffer.from('%PDF'),
    });
    await expect(dialog(page)).toContainText('Submission 1 is in review');
    await decide(await portal.staff(), run, 'CERTIFIED');
    await expect(dialog(page)).toContainText('This version has just been certified');
  },
);

test(
  'the menu shows the profile’s address, not the one from the time of signing in',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const { supplier } = portal.demo;
    await openAs(page, supplier, '/portal/faq');
    await page.evaluate(() => {
      localStorage.swsuser = JSON.stringify({ ...JSON.parse(localStorage.swsuser), email: 'former@example.org' });
    });
    await page.reload();
    await page.getByRole('button', { name: /^Account/ }).click();
    await expect(page.getByRole('menu')).toContainText(supplier.email);
  },
);

test('an open protocol follows a change of e-mail address', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const { statusId } = await startBaseline(supplier);
  await openAs(page, supplier, `/portal/baseline-protocol?id=${statusId}&chapter=4`);
  await field(page, 'Position or role').fill('Test lead');
  const email = `new.${supplier.email}`;
  await supplier.post('/user/email/change', { email, currentPassword: supplier.password });
  const link = linkIn(await portal.mail(email, /Confirm your new/));
  await portal.guest.post('/user/email/confirm', { token: link.searchParams.get('t') });
  await expect(field(page, 'E-mail address')).toHaveValue(email);
  await page.reload();
  await expect(field(page, 'Position or role')).toHaveValue('Test lead');
});

test(
  'a reviewer is told that its own decision is saved, and only that one',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const run = await startBaseline(await portal.connectedSupplier());
    await run.upload();
    await openAs(page, portal.demo.reviewer, `/console/baselines/${run.statusId}`);
    await page.getByRole('radio', { name: 'Deny' }).check();
    await field(page, 'Message to the supplier').fill('No step has passed.');
    await press(page, 'Send the decision');
    const notice = page.getByRole('status').filter({ hasText: 'Your decision is saved' });
    await expect(notice).toBeFocused();
    await run.upload();
    await decide(await portal.staff(), run, 'CERTIFIED');
    await expect(page.getByRole('link', { name: 'Open the certificate' })).toBeVisible();
    await expect(notice).toHaveCount(0);
  },
);

test(
  'step 4 shows the submitted verdicts during a review, and the current ones after a denial',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    const run = await startBaseline(supplier);
    await run.upload();
    await run.play(run.steps.slice(0, 2));
    await passAnswers(supplier, run);
    await openAs(page, supplier, '/portal/baseline-testing?check=ANSWERS');
    const step4 = page.getByRole('region', { name: /^4\./ });
    await expect(step4).toContainText(/verdicts that you submitted.*0 of 22 steps passed.*0 of 12 packs arrived/);
    await decide(await portal.staff(), run, 'CERTIFICATION_DENIED');
    await expect(step4).toContainText(/2 of 22 steps passed.*12 of 12 steps passed/);
    await expect(step4).not.toContainText('verdicts that you submitted');
  },
);
