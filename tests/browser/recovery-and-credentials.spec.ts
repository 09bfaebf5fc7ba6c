import { startBaseline } from '../support/baseline.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, follow, openAs, press } from './steps.ts';

test(
  'a tester follows RECOVERY live, and starts CREDENTIALS for a new user',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    const run = await startBaseline(supplier);
    const [outage, lost] = (await run.download()).checks.RECOVERY.steps.map(({ packs }) => packs[0]);
    const step = (name) => page.getByRole('listitem', { name, exact: true });
    const barcode = ({ serialNumber }) => page.getByRole('img', { name: `DataMatrix code of pack ${serialNumber}` });
    await openAs(page, supplier, '/portal/baseline-testing');

    await press(page, 'Open the Recovery check');
    await expect(barcode(outage)).toBeVisible();
    await supplier.soap.sendEach('G120', [outage, outage]);
    await expect(step('R1')).toContainText(/Failed.*at least a second apart/);
    await expect(barcode(lost)).toBeVisible();
    await expect(supplier.soap.send('G120', lost)).rejects.toThrow();
    await expect(step('R2')).toContainText(/Incomplete.*Next: wait a second/);
    await press(page, 'Show the packs of R4');
    await expect(step('R4').getByRole('img', { name: /^DataMatrix/ })).toHaveCount(3);
    await inspect(page, 'recovery check');
    await follow(page, 'Show call 2 of R1');
    await expect(page.getByRole('dialog')).toContainText('NMVS_TE_REQ_01');
    await page.keyboard.press('Escape');

    await press(page, 'Open the Credentials check');
    await expect(page.getByText('The user’s password and certificate will change')).toBeVisible();
    await press(page, 'Create a user for this check');
    await press(page, 'Create the user');
    await press(page, 'I have stored them');
    await expect(field(page, 'Sandbox user')).toHaveValue(/^SWS/);
    const userId = await field(page, 'Sandbox user').inputValue();
    await inspect(page, 'credentials check before its start');
    await press(page, 'Start the check');
    await expect(page.getByText(/^Started on/)).toContainText(`Credentials check (${userId})`);
    await expect(page.getByText(/^Started on/)).toBeFocused();
    await inspect(page, 'credentials check started');
    await supplier.call('DELETE', `/sandbox/users/${userId}`);
    await expect(page.getByText('This user has expired, or it was deleted')).toBeVisible();
    await press(page, 'Start again');
    await press(page.getByRole('dialog'), 'Start again');
    await expect(page.getByRole('button', { name: 'Start the check' })).toBeVisible();
  },
);
