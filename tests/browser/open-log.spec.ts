import { eventually } from '../support/portal-client.ts';
import { expect, test } from './fixtures.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { openAs } from './steps.ts';

test(
  'an open log fetches only new calls, and still shows a later diagnosis',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    const { active } = await supplier.createSet();
    await supplier.soap.sendEach('G110', active.slice(0, 19));
    await openAs(page, supplier, '/portal/testing');
    const rows = page.getByRole('table', { name: 'Calls' }).locator('tbody tr');
    await expect(rows).toHaveCount(19);
    const fetched = [];
    page.on('response', async (response) => {
      if (response.url().includes('/std-test-package/result')) fetched.push((await response.json()).docs.length);
    });

    for (const operation of ['G120', 'G121', 'G130']) {
      await supplier.soap.send(operation, active[0]);
      await expect(rows.first()).toContainText(operation);
    }
    await expect(rows).toHaveCount(20);
    await expect(rows.nth(2)).toContainText('G120');
    await expect.poll(() => fetched.at(-1)).toBe(1);

    await supplier.soap.send('G110', { ...active[1], serialNumber: active[1].serialNumber.slice(0, -1) });
    await supplier.soap.send('G140', active[2]);
    await expect(rows.first()).toContainText('G140');

    const diagnosis = await eventually(async () => (await supplier.log({ limit: 2 }))[1].diagnosis, 'the diagnosis');
    await expect(rows.nth(1)).toContainText(diagnosis.faults[0].title);
  },
);
