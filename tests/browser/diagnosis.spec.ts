import { readBarcodes } from '../support/read-barcodes.ts';
import { retype } from '../support/windows-keyboards.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { field, follow, openAs, press } from './steps.ts';

test('the open log shows the diagnosis of a failed call, and the set’s summary counts the causes', async ({
  page,
  portal,
}) => {
  const supplier = await portal.connectedSupplier();
  const { active } = await supplier.createSet();
  const [pack] = active;
  await openAs(page, supplier, '/portal/testing');
  await expect(page.getByText('No calls yet')).toBeVisible();
  await supplier.soap.send('G110', { ...pack, serialNumber: `${retype(pack.serialNumber, 'US', 'German')}\u001d` });
  await expect(page.getByRole('row', { name: /different keyboard layouts/ })).toContainText('Serial number: ');
  await follow(page, 'Show details');
  const diagnosis = page.getByRole('note', { name: 'Diagnosis' });
  await expect(diagnosis.locator('[data-held]')).toHaveText(pack.serialNumber);
  await expect(diagnosis.locator('[data-held] mark').first()).toHaveText(/^[yz]+$/i);
  await expect(diagnosis.locator('mark', { hasText: 'GS, ASCII 29' })).toBeVisible();
  await expect(diagnosis.getByRole('link')).toHaveAttribute('href', '/scanner-check');
  await inspect(page, 'diagnosis');
  await page.keyboard.press('Escape');

  await supplier.soap.send('G115', active);
  for (const each of active.slice(0, 6)) await supplier.soap.send('G110', each);
  for (let tries = 0; tries < 3; tries += 1)
    await supplier.soap.send('G110', { ...pack, batchId: pack.batchId.toUpperCase() });
  await page.getByRole('tab', { name: 'Summary' }).click();
  await expect(page.getByText('The result of a bulk was never fetched')).toBeVisible();
  await expect(page.getByText('The same refused request was sent 3 times')).toBeVisible();
  await expect(page.getByRole('row', { name: /The letter case was changed/ })).toContainText('3');
  await expect(page.getByText('Success 7', { exact: true })).toBeVisible();
  await inspect(page, 'summary');
});

test('a simulated failure is started on the Sandbox page, shows a reminder on other pages, and is marked in the log', async ({
  page,
  portal,
}) => {
  const supplier = await portal.connectedSupplier();
  const [pack] = (await supplier.createSet()).active;
  await supplier.soap.send('G120', pack);
  await openAs(page, supplier, '/portal/sandbox');
  const reminder = page.getByRole('region', { name: 'Sandbox conditions that are on' });
  await field(page, 'Batch').fill('Nothing');
  await press(page, 'Recall the batch');
  await expect(page.getByText('Batch: None of your sets holds this batch.')).toBeVisible();
  await field(page, 'Batch').fill(pack.batchId);
  await press(page, 'Recall the batch');
  await field(page, 'Serial number').fill(pack.serialNumber);
  await press(page, 'Move past the undo limit');
  await page.getByRole('radio', { name: 'Outage' }).check();
  await field(page, 'Number of calls').fill('2');
  await press(page, 'Start the fault');
  await press(page, 'Publish new terms');
  await expect(reminder).toContainText('4 sandbox conditions are on');
  await inspect(page, 'sandbox');
  await press(page, 'Reset packs');
  await press(page.getByRole('dialog'), 'Reset packs');
  await reminder.getByRole('button', { name: /^End: New terms of / }).click();

  await follow(page, 'Test & Fix');
  await expect(reminder).toContainText('A sandbox condition is on');
  expect((await supplier.soap.send('G110', pack)).code).toBe('TE_REQ_01');
  await expect(reminder).toContainText('Outage: the next call');
  await expect(page.getByText('Condition: outage')).toBeVisible();
  await supplier.soap.send('G110', pack);
  await expect(reminder).toHaveCount(0);
  expect((await supplier.soap.send('G110', pack)).state).toBe('ACTIVE');
});

test('the scanner check reads its own codes as a scanner would type them', async ({ page }) => {
  await page.goto('/scanner-check');
  const codes = [];
  for (const number of [1, 2, 3]) {
    const [code] = await readBarcodes(await page.getByAltText(`Code ${number}`).screenshot());
    expect(code.symbologyIdentifier).toBe(']d2');
    codes.push(Buffer.from(code.bytes).toString());
  }
  const input = field(page, 'Scan here');
  await input.focus();
  for (const [index, code] of codes.entries()) {
    const [head, tail] = code.split('\u001d');
    await page.keyboard.type(head);
    if (index === 0) {
      await page.keyboard.down('Alt');
      for (const digit of '029') await page.keyboard.press(`Numpad${digit}`);
      await page.keyboard.up('Alt');
    } else await page.keyboard.press('Control+]');
    await page.keyboard.type(`${tail}\n`);
    await expect(page.getByText('Scanned', { exact: true })).toHaveCount(index + 1);
    await expect(page.getByRole('row', { name: /Keyboard layout/ })).toContainText(
      index < 2 ? 'Not known yet' : 'Fine',
    );
  }
  await expect(page.getByText('This scanner is set up correctly')).toBeVisible();
  await expect(page.getByRole('row', { name: /After the code/ })).toContainText('presses Enter');

  await press(page, 'Start again');
  await input.fill('5412345678908');
  await expect(page.getByText('is not one of the three codes')).toBeVisible();
  await input.fill(retype(`]d2${codes[2].replace('\u001d', '')}`, 'US', 'Belgian French'));
  await expect(page.getByText('This scanner can make genuine packs look forged')).toBeVisible();
  await expect(page.getByRole('row', { name: /Keyboard layout/ })).toContainText(
    'scanner is set to US, the computer to Belgian AZERTY',
  );
  await expect(page.getByRole('row', { name: /Separator/ })).toContainText('is missing');
  await expect(page.getByRole('row', { name: /Before the code/ })).toContainText('AIM ID');
  await expect(page.getByText('then scan code 3 again')).toBeVisible();
  await input.fill('010952123454321321A7k<GS>10Lot7<GS>17291100');
  await expect(page.getByRole('row', { name: /Serial number/ })).toContainText('A7k');
  await inspect(page, 'scanner-check');
});
