import { labelOfScan } from '../support/read-label.ts';
import { scanImage } from '../support/read-pdf.ts';
import { pathOf } from '../support/soap-client.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, openAs } from './steps.ts';

test(
  'a pack with a PPN or an NHRN has a code that scans, and a sample request that works',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    const set = await supplier.createSet();
    for (const name of ['PPN', 'NHRN']) {
      const { scenario, ...label } = set.of(name)[0];
      await openAs(page, supplier, `/portal/testing?tab=packs&scenario=${scenario}`);
      await expect(page.getByRole('row', { name: label.serialNumber })).toContainText(label.nhrn ?? 'PPN');
      await inspect(page, `packs-${scenario}`);
      await page.getByRole('link', { name: label.serialNumber }).click();
      const [scan] = await scanImage(await page.getByAltText('DataMatrix code').screenshot());
      expect(labelOfScan(scan)).toEqual(label);
      await inspect(page, `pack-${scenario}`);
      const sample = await page.getByRole('dialog').locator('pre').first().textContent();
      const { soap } = supplier;
      const answer = await soap.post(
        pathOf('SinglePack'),
        sample.replace('YOUR-PASSWORD', () => `<![CDATA[${soap.settings.password}]]>`),
      );
      expect([answer.code, sample.includes(`<ns1:NHRN>${label.nhrn}<`)]).toEqual(['SUCCESS', scenario === 'NHRN']);
    }
  },
);

test('the scanner check reads its PPN code as a scanner would type it', FULL_RUN_ONLY, async ({ page }) => {
  await page.goto('/scanner-check');
  const [{ text, symbologyIdentifier }] = await scanImage(await page.getByAltText('Code 4').screenshot());
  expect(symbologyIdentifier).toBe(']d1');
  const frame = page.getByRole('row', { name: /Frame of a PPN code/ });
  async function scan(keyFor) {
    await field(page, 'Scan here').focus();
    for (const piece of text.split(/(\p{Cc})/u)) {
      if (piece >= ' ') await page.keyboard.type(piece);
      else if (keyFor[piece.charCodeAt(0)]) await page.keyboard.press(keyFor[piece.charCodeAt(0)]);
    }
    await page.keyboard.press('Enter');
  }
  for (const recordSeparator of ['Control+6', 'Control+Shift+Digit6']) {
    await scan({ 29: 'Control+]', 30: recordSeparator, 4: 'Control+d' });
    await expect(frame).toContainText('Fine');
    await expect(page.getByText('Scan codes 1, 2 and 3 too')).toBeVisible();
    await scan({ 29: 'Control+]' });
    await expect(frame).toContainText('The record separator (ASCII 30) is missing');
    await expect(page.getByText('No fault so far')).toBeHidden();
  }
  await inspect(page, 'scanner-check-ppn');
});
