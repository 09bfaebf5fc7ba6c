import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, follow, openAs, press, visit } from './steps.ts';

test(
  'a supplier without a certificate sends calls from the page, changes one, and finds them in the log',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.supplier();
    await supplier.post('/user/sandbox/request-username', { sandbox: '1' });
    const [pack] = (await supplier.createSet()).active;
    const parts = page.getByRole('table', { name: 'The answer, part by part' });

    await openAs(page, supplier, '/portal/testing?tab=packs');
    await press(page, `Send G110 for ${pack.serialNumber}`);
    await expect(parts.getByRole('row', { name: /Pack\/@state/ })).toContainText('may be supplied');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('button', { name: `Send G110 for ${pack.serialNumber}` })).toBeFocused();
    await page.goBack();
    await press(page, 'Copy as curl');
    await expect(page.getByRole('figure', { name: 'This call with curl' })).toContainText('>YOUR-PASSWORD<');
    await follow(page, 'Change and send again');

    const request = field(page, 'Request');
    await expect(request).toHaveValue(new RegExp(pack.serialNumber));
    const typo = pack.serialNumber.slice(0, 6) + pack.serialNumber.slice(7);
    await request.fill((await request.inputValue()).replace(`"${pack.serialNumber}"`, `"${typo}"`));
    await page.getByRole('tab', { name: 'All calls' }).click();
    await press(page, 'Stay');
    await press(page, 'Send');
    await expect(page.getByRole('note', { name: 'Diagnosis' })).toContainText('A character was lost');
    await expect(parts.getByRole('row', { name: /alertId/ })).toContainText('SBX-');
    await inspect(page, 'workbench');

    await press(page, 'Restore the original request');
    await expect(request).toHaveValue(new RegExp(pack.serialNumber));
    await press(page, 'Start a new request');
    await expect(field(page, 'Pack')).toHaveValue(/./);
    await request.fill('<typed');
    await page.evaluate(() => history.back());
    await press(page, 'Stay');
    await press(page, 'Send');
    await expect(page.getByRole('status').filter({ hasText: 'NMVS_TE_XM_01' })).toContainText('Line 1, column');
    await press(page, 'Restore the original request');
    await request.press('x');
    await request.press('Backspace');
    await field(page, 'Operation').selectOption('G125');
    await press(page, 'Send');
    await expect(page.getByText('3 packs, 0 refused')).toBeVisible();
    await supplier.put('/sandbox/conditions', { fault: 'OUTAGE', calls: 1 });
    await press(page, 'Fetch the result with G188');
    await press(page, 'Ask for the result again');
    await expect(parts.getByRole('row', { name: /SUPPLIED/ })).toHaveCount(3);

    await page.getByRole('tab', { name: 'All calls' }).click();
    await expect(page.getByText('Sent by the portal')).toHaveCount(6);
    await inspect(page, 'log-with-portal-calls');
    await field(page, 'Cause').selectOption('CHARACTER_LOST');
    await expect(page.getByRole('row', { name: /NMVS_/ })).toHaveText([new RegExp(`Serial number: ${typo}`)]);
    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Download the matching calls as CSV' }).click();
    expect(
      readFileSync(await (await download).path(), 'utf8')
        .trimEnd()
        .split('\r\n'),
    ).toHaveLength(2);

    await visit(page, '/portal/tutorials?chapter=6');
    await press(page, 'Send G110');
    await expect(page.getByText('G110 Verify: NMVS_SUCCESS')).toBeVisible();
  },
);

test(
  'the workbench keeps its set when another is made, and says when it is deleted',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    const first = await supplier.createSet({ testCaseName: 'First' });
    await openAs(page, supplier, '/portal/testing?view=try');
    const [choice, request] = [field(page, 'Test set'), field(page, 'Request')];
    await expect(choice).toHaveValue(first.id);

    const second = await supplier.createSet({ testCaseName: 'Second' });
    await expect(choice.getByRole('option')).toHaveCount(2);
    await expect(choice).toHaveValue(first.id);

    await supplier.delete(`/std-test-package/${first.id}`);
    const notice = page.getByText('The chosen set was deleted');
    await expect(notice).toBeVisible();
    await field(page, 'Operation').selectOption('G120');
    await expect(request).toHaveValue(/G120Request.*YOUR-SERIAL/s);
    await inspect(page, 'workbench with a deleted set');

    await choice.selectOption('Second');
    await expect(request).toHaveValue(new RegExp(second.active[0].productCode));
    await expect(notice).toHaveCount(0);
  },
);
