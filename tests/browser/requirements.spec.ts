import { PDF, startBaseline } from '../support/baseline.ts';
import { passAnswers } from '../support/checks.ts';
import { product } from '../support/portal-client.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, fill, openAs, press, visit } from './steps.ts';

const dialog = (page) => page.getByRole('dialog');
const HOSTING = 'Where is the software <b>hosted</b>';

async function requirementsOf(admin, code) {
  return (await admin.get('/console/requirements')).find((country) => country.code === code).requirements;
}

async function change(admin, code, changes) {
  await admin.put(`/console/countries/${code}/requirements`, { ...(await requirementsOf(admin, code)), ...changes });
}

test(
  'a reviewer gets the right, and edits requirements beside a colleague',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const admin = await portal.staff();
    const original = await requirementsOf(admin, 'pt');
    await openAs(page, portal.demo.reviewer, '/console/requirements');
    await press(page, 'View the requirements of Portugal');
    await expect(dialog(page)).toContainText('An administrator can give you the right');
    await openAs(page, portal.demo.admin, '/console/staff');
    await press(page, 'Edit Sample Reviewer');
    await field(page, 'Requirements of Portugal').check();
    await inspect(page, 'right to edit requirements');
    await press(page, 'Save');
    await expect(page.getByText('Edits the requirements of pt')).toBeVisible();

    await openAs(page, portal.demo.reviewer, '/console/requirements');
    await press(page, 'Edit the requirements of Portugal');
    await page.getByRole('checkbox', { name: /^LABELS/ }).check();
    await fill(page, { 'Last day for v4': '31/2/2099', 'Last day for v5': '1.1.2100' });
    for (const [index, text] of ['Second', 'Unwanted', HOSTING].entries()) {
      await press(page, 'Add a question');
      await expect(field(page, `Question ${index + 1}`)).toBeFocused();
      await page.keyboard.insertText(text);
    }
    await dialog(page).getByRole('button', { name: 'Remove' }).nth(1).click();
    await press(page, 'Move up');
    await inspect(page, 'requirements questions');
    await press(page, 'Save requirements');
    await expect(page.getByRole('alert')).toContainText('Last day for v4: Enter a date that exists');
    await field(page, 'Last day for v4').fill('1/3/2099');
    await press(page, 'Save requirements');
    await expect(page.getByRole('alert')).toContainText('No interface version would be accepted after 01.01.2100');
    await field(page, 'Last day for v5').fill('');

    await change(admin, 'pt', { questions: [{ text: 'Who gives support?', required: false }] });
    await press(page, 'Save requirements');
    await expect(page.getByRole('alert')).toContainText('Who gives support? (optional)');
    await inspect(page, 'requirements changed meanwhile');
    await press(page, 'Save requirements');
    await expect(page.getByRole('row', { name: /Portugal/ })).toContainText('v4 until 01.03.2099, v5');
    expect(await requirementsOf(admin, 'pt')).toMatchObject({
      checks: ['ANSWERS', 'LABELS'],
      questions: [{ text: HOSTING }, { text: 'Second' }],
    });
    await inspect(page, 'requirements list');
    await change(admin, 'pt', original);
  },
);

test(
  'a supplier uses a run for a stricter country, and adds what is missing',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const questions = [
      { text: HOSTING, required: true },
      { text: 'Anything else', required: false },
    ];
    await change(await portal.staff(), 'cy', { interfaceVersions: [{ version: 'v5' }], questions });
    const supplier = await portal.connectedSupplier({ software: ['be', 'cy'].map(product) });
    const run = await startBaseline(supplier);
    for (const step of run.steps) await run.send(step, { version: step.testCase === 'G130' ? 'v4' : 'v5' });
    await run.upload();
    await openAs(page, supplier, '/portal/baseline-testing');
    await press(page, 'Use for another country');
    await field(page, 'Country').selectOption('Cyprus');
    await expect(dialog(page).getByRole('listitem')).toHaveText([
      /ANSWERS/,
      /^G130 used interface version v4/,
      /hosted/,
    ]);
    await inspect(page, 'reuse with missing requirements');
    await press(page, 'Use this run');
    await expect(dialog(page)).toContainText('add what is still missing');

    const inCyprus = portal.as((await supplier.get('/user/auth/token', { selectedCountry: 'cy' })).token);
    await openAs(page, supplier, '/portal/baseline-testing');
    const missing = page
      .getByRole('region', { name: 'What Cyprus requires' })
      .getByRole('status')
      .getByRole('listitem');
    await expect(missing).toHaveCount(2);
    await inspect(page, 'baseline with missing requirements');
    await press(page, 'Repeat with v5');
    await press(dialog(page), 'Repeat with v5');
    await expect(missing).toHaveCount(1);
    await run.play((await run.download()).steps.filter(({ testCase }) => testCase === 'G130'));
    await passAnswers({ ...inCyprus, soap: supplier.soap }, run);
    await expect(page.getByText('This run meets these requirements. You answer the questions')).toBeVisible();
    await press(page, 'Open the Answers check');
    await expect(page.getByText('This check has passed, and Belgium shares this run')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Get new packs' })).toHaveCount(0);
    await press(page, 'Open the Labels check');
    await expect(page.getByRole('button', { name: 'Get new packs' })).toBeVisible();

    const [{ id }] = await inCyprus.get('/baseline/status/4user');
    await press(page, 'Upload protocol');
    await field(page, 'Protocol').setInputFiles({ name: 'protocol.pdf', mimeType: 'application/pdf', buffer: PDF });
    await press(page, 'Upload and submit');
    await expect(dialog(page).getByRole('alert')).toContainText(`${HOSTING}: This field is required`);
    await inspect(page, 'upload with questions');
    await field(page, HOSTING).fill('In Paphos');
    await press(page, 'Upload and submit');
    await expect(dialog(page)).toContainText('Protocol upload success');
    await page.keyboard.press('Escape');
    await press(page, 'Upload another');
    await expect(dialog(page)).toContainText('Your earlier answers are filled in');
    await page.keyboard.press('Escape');

    await visit(page, `/portal/baseline-protocol?id=${id}&chapter=3`);
    await fill(page, { 'Planned market introduction': 'March 2027', [HOSTING]: '' });
    await press(page, 'Next');
    await expect(page.getByRole('alert')).toContainText(`${HOSTING}: This field is required`);
    await inspect(page, 'protocol with questions');
    await field(page, HOSTING).fill('In Nicosia');
    await page.reload();
    await expect(field(page, HOSTING)).toHaveValue('In Nicosia');
    await press(page, 'Next');
    await field(page, 'Position or role').fill('Test lead');
    await press(page, '9. Submit');
    await press(page, 'Submit');
    await expect(page.getByText('Your protocol has been submitted')).toBeVisible();
    const { submissions } = await inCyprus.get('/baseline/status/one', { id });
    const { protocol } = await inCyprus.get(`/baseline/submissions/${submissions[0].id}/evidence`);
    expect(protocol.answers).toMatchObject([
      { question: HOSTING, answer: 'In Nicosia' },
      { question: 'Anything else' },
    ]);
  },
);
