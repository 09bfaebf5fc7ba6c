// The ANSWERS check, done by hand. The test is both the tester and the software: it knows only what the page shows.
import { createHash } from 'node:crypto';
import { startBaseline } from '../support/baseline.ts';
import { shownFor, verifyAnswers } from '../support/checks.ts';
import { readBarcodes } from '../support/read-barcodes.ts';
import { labelOfScan } from '../support/read-label.ts';
import { PNG, pngWith } from '../support/screenshots.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, follow, fromAccountMenu, openAs, press, visit } from './steps.ts';

const CHOICES = {
  OK: /^OK to supply/,
  INACTIVE: /^Inactive/,
  EXPIRED: /^Expired/,
  RECALLED: /^Recalled/,
  WITHDRAWN: /^Withdrawn/,
  UNKNOWN: /^Unknown pack/,
  NO_ANSWER: /^No answer/,
};
const radio = (page, shown) => page.getByRole('radio', { name: CHOICES[shown] });
const packForm = (page, number) => page.getByRole('form', { name: `Pack A${number} (${number} of 12)` });
const answersCard = (page) => page.getByRole('region', { name: 'Answers', exact: true });

async function scan(form) {
  const image = form.getByRole('img', { name: /^DataMatrix/ });
  const [code] = await readBarcodes(await image.screenshot(), { textMode: 'Plain' });
  return labelOfScan(code);
}

/** Pastes from the real clipboard, which stores a picture as a PNG of its own. */
async function pastePicture(page, png) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ 'image/png': new Blob([new Uint8Array(bytes)], { type: 'image/png' }) }),
      ]),
    [...png],
  );
  await page.keyboard.press('ControlOrMeta+V');
}

async function dropFile(zone, name, content) {
  const dataTransfer = await zone.page().evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      return transfer;
    },
    [name, [...content]],
  );
  await zone.dispatchEvent('drop', { dataTransfer });
}

const expectPicture = (scope, name) =>
  expect.poll(() => scope.getByRole('img', { name }).evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);

test('a tester does ANSWERS by hand, and the certificate says so', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const run = await startBaseline(supplier);
  await run.play();
  await openAs(page, supplier, '/portal/baseline-testing');
  await expect(answersCard(page)).toContainText(/Required.*0 of 12 packs arrived, attempt 1/);
  await inspect(page, 'checks closed');
  await press(page, 'Open the Answers check');

  for (let number = 1; number <= 12; number += 1) {
    const form = packForm(page, number);
    await expect(form).toContainText('Waiting for your G110');
    const answer = await supplier.soap.send('G110', await scan(form), { softwareVersion: run.form.productVersion });
    await expect(form.getByText('Arrived', { exact: true })).toBeVisible();
    const { shown, alertId } = shownFor(answer);
    await radio(page, shown).check();
    if (alertId) await field(page, 'Alert ID').fill(alertId.slice(-6).toUpperCase());
    if (number === 1) {
      await pastePicture(page, await form.screenshot());
      await page.getByRole('list', { name: 'Screenshots' }).scrollIntoViewIfNeeded();
      await expectPicture(page, 'Screenshot 1 of ANSWERS A1');
      await inspect(page, 'answers pack');
    }
    await press(page, number < 12 ? 'Next pack' : 'Go to the overview');
  }
  await inspect(page, 'answers overview');
  await press(page, 'Send the report');
  await expect(answersCard(page)).toContainText(/12 of 12 steps passed.*showed the truth for all 12 packs/);
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(['swsuser']);

  await follow(page, 'or fill out online protocol instead');
  await press(page, '3. Test info');
  await field(page, 'Planned market introduction').fill('March 2027');
  await press(page, '4. Contact');
  await field(page, 'Position or role').fill('Test lead');
  await press(page, '9. Submit');
  await press(page, 'Submit');
  await expect(page.getByText('Your protocol has been submitted')).toBeVisible();

  await visit(page, '/portal/baseline-testing?check=ANSWERS');
  await expect(page.getByText('These are the verdicts that you submitted')).toBeVisible();
  await expect(answersCard(page).getByRole('button', { name: /^Enlarge/ })).toHaveCount(1);
  await expect(answersCard(page).getByRole('button', { name: /^(Add a screenshot|Remove|Get new)/ })).toHaveCount(0);
  const [submission] = (await run.status()).submissions;
  const [{ id }] = await supplier.get(`/baseline/submissions/${submission.id}/screenshots`);
  const picture = await supplier.get(`/baseline/screenshots/${id}`);
  expect((await supplier.get(`/baseline/submissions/${submission.id}/evidence`)).screenshots).toMatchObject([
    { testCase: 'ANSWERS', step: 'A1', sha256: createHash('sha256').update(picture).digest('hex') },
  ]);

  await openAs(page, portal.demo.reviewer, `/console/baselines/${run.statusId}`);
  await page.getByRole('list', { name: 'Screenshots' }).scrollIntoViewIfNeeded();
  await expectPicture(page, 'Screenshot 1 of ANSWERS A1');
  await page.getByRole('radio', { name: 'Certify' }).check();
  await press(page, 'Send the decision');
  await follow(page, 'Open the certificate');
  await expect(page.getByText('This certificate is valid')).toBeVisible();
  const [, payload] = (await page.locator('pre').innerText()).split('.');
  expect(JSON.parse(Buffer.from(payload, 'base64url')).checks).toContainEqual({ check: 'ANSWERS', verdict: 'PASSED' });
});

test(
  'choices survive a reload, a second tab and a stray scan; wrong reports are explained; new packs start empty',
  FULL_RUN_ONLY,
  async ({ page, context, portal }) => {
    const supplier = await portal.connectedSupplier();
    const run = await startBaseline(supplier);
    const right = await verifyAnswers(supplier, run.id);
    await openAs(page, supplier, '/portal/baseline-testing?check=ANSWERS');
    await expect(packForm(page, 1).getByRole('heading')).toBeFocused();
    await page.keyboard.press('6');
    await expect(field(page, 'Alert ID')).toBeFocused();
    await page.keyboard.type('12');
    await page.reload();
    await expect(field(page, 'Alert ID')).toHaveValue('12');
    await expect(packForm(page, 1)).toContainText('Enter at least 6 letters or digits');

    const other = await context.newPage();
    await other.goto('/portal/baseline-testing?check=ANSWERS&label=overview');
    await expect(other.getByRole('row', { name: /Pack A1 / })).toContainText('The alert ID is too short');
    await expect(other.getByRole('button', { name: 'Send the report' })).toBeDisabled();
    await radio(page, 'OK').check();
    await expect(other.getByRole('row', { name: /Pack A1 / })).toContainText('OK to supply');
    await other.close();

    await radio(page, 'OK').evaluate((input) => {
      for (const key of '0109521234543213') input.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    });
    await page.keyboard.press('Escape');
    await fromAccountMenu(page, 'Sign Out');
    await press(page, 'Stay signed in');
    await expect(radio(page, 'OK')).toBeChecked();

    const zone = page.getByRole('group', { name: 'Screenshots of ANSWERS A1' });
    await dropFile(zone, 'notes.png', Buffer.from('Only text'));
    await expect(zone.getByRole('alert')).toContainText(/notes.png.*not an image/);
    await dropFile(zone, 'screen', PNG);
    await expect(zone.getByRole('listitem')).toHaveCount(1);
    await zone.locator('input').setInputFiles({ name: 'b.png', mimeType: 'image/png', buffer: pngWith('b') });
    await press(page, 'Remove: Screenshot 2 of ANSWERS A1');
    await press(page.getByRole('dialog'), 'Remove');
    await expect(zone.getByRole('listitem')).toHaveCount(1);
    await expect(zone).toBeFocused();
    await press(page, 'Enlarge: Screenshot 1 of ANSWERS A1');
    await expectPicture(page.getByRole('dialog'), 'Screenshot 1 of ANSWERS A1');
    await page.keyboard.press('Escape');

    // This software shows "OK to supply" for every pack.
    await press(page, 'Next pack');
    for (let number = 2; number <= 12; number += 1) {
      await expect(packForm(page, number).getByRole('heading')).toBeFocused();
      await page.keyboard.press('1');
      await page.keyboard.press('Enter');
    }
    await press(page, 'Send the report');
    const wrong = right.filter(({ shown }) => shown !== 'OK').length;
    await expect(answersCard(page)).toContainText(`Your software was wrong about ${wrong} of 12 packs`);
    const recalled = `A${right.findIndex(({ shown }) => shown === 'RECALLED') + 1}`;
    await expect(page.getByRole('listitem', { name: recalled, exact: true })).toContainText(
      /Failed.*OK to supply.*Recalled.*At a pharmacy’s counter: A patient would get medicine that was recalled/,
    );
    await inspect(page, 'answers failed');
    await page.getByRole('group', { name: 'Screenshots of ANSWERS A2' }).hover();
    await pastePicture(page, PNG);
    await expect(page.getByRole('button', { name: 'Enlarge: Screenshot 1 of ANSWERS A2' })).toBeVisible();
    await press(page, 'Open the Labels check');
    await expect(page.getByRole('button', { name: 'Hide the Labels check' })).toBeInViewport();
    await expect(page.getByRole('listitem', { name: 'L1' }).locator('code')).toHaveText(/^01\d{14}21\w+<GS>10/);
    await press(page, 'Open the Answers check');

    await press(page, 'Get new packs');
    await press(page.getByRole('dialog'), 'Get new packs');
    await expect(answersCard(page)).toContainText('0 of 12 packs arrived, attempt 2');
    await expect(packForm(page, 1)).toContainText('Waiting for your G110');
    await expect(packForm(page, 1).getByRole('radio', { checked: true })).toHaveCount(0);
    await expect(zone.getByRole('listitem')).toHaveCount(0);
  },
);

test(
  'a paste goes to the open step of a test case, and a flagged screenshot is never fetched without a warning',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    const run = await startBaseline(supplier);
    await openAs(page, supplier, '/portal/baseline-testing?check=ANSWERS&step=G120-T1');
    const drawer = page.getByRole('dialog', { name: /^G120 T1/ });
    await expect(drawer.getByRole('button', { name: 'Add a screenshot' })).toBeVisible();
    await pastePicture(page, PNG);
    await press(drawer, 'Enlarge: Screenshot 1 of G120 T1');
    await expectPicture(page.getByRole('dialog', { name: /^Screenshot 1/ }), 'Screenshot 1 of G120 T1');
    await page.keyboard.press('Escape');
    await expect(drawer.getByRole('button', { name: /^Enlarge/ })).toBeFocused();
    const listed = await supplier.get(`/baseline/package/${run.id}/screenshots`);
    expect(listed).toMatchObject([{ testCase: 'G120', step: 'T1' }]);

    // This portal has no scanner, so the flag is set on the way to the page.
    await page.route('**/package/*/screenshots', (route) => route.fulfill({ json: [{ ...listed[0], flagged: true }] }));
    const fetched = [];
    page.on('request', (request) => request.url().includes('/baseline/screenshots/') && fetched.push(request.url()));
    await page.reload();
    await press(drawer, 'Download: Screenshot 1 of G120 T1');
    const warning = page.getByRole('dialog', { name: 'This file may contain malware' });
    await expect(warning).toBeVisible();
    expect(fetched).toEqual([]);
    const [download] = await Promise.all([page.waitForEvent('download'), press(warning, 'Download')]);
    expect(download.suggestedFilename()).toMatch(/^G120-T1-\w{12}\.png$/);
    await inspect(page, 'flagged screenshot');
    await page.keyboard.press('Escape');
    await expect(drawer).toBeHidden();
  },
);
