import { startBaseline } from '../support/baseline.ts';
import { verifyAnswers } from '../support/checks.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, fill, follow, openAs, press, visit } from './steps.ts';

test(
  'unsafe software under another name warns its supplier and its reviewer, and its certificate says what failed',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    const sender = { version: 'v4', software: 'SoapUI' };
    const run = await startBaseline(supplier, {}, sender);
    await run.play();
    const right = await verifyAnswers(supplier, run.id, { ...sender, softwareVersion: run.form.productVersion });
    const reports = right.map(({ serialNumber }) => ({ serialNumber, shown: 'OK' }));
    await supplier.post('/baseline/package/report', { packageId: run.id, reports });
    const recalled = `A${right.findIndex(({ shown }) => shown === 'RECALLED') + 1}`;
    await run.addScreenshot('ANSWERS', recalled);
    const expectWarnings = (place) =>
      expect(place).toContainText(/ANSWERS has not passed.*version “5\.0”, but the calls used v4.*name “SoapUI”/);

    await openAs(page, supplier, `/portal/baseline-protocol?id=${run.statusId}&chapter=3`);
    await fill(page, { 'Interface version': '5.0', 'Planned market introduction': 'March 2027' });
    await press(page, 'Next');
    await field(page, 'Position or role').fill('Test lead');
    await press(page, 'Next');
    await expect(page.getByRole('table', { name: 'Steps of ANSWERS' })).toContainText('OK to supplyRecalledFailed');
    await press(page, '9. Submit');
    await expectWarnings(page.getByRole('main'));
    await inspect(page, 'protocol with warnings');
    await press(page, 'Submit');
    await expect(page.getByText('Your protocol has been submitted')).toBeVisible();
    await visit(page, '/portal/baseline-testing');
    await expectWarnings(page.getByRole('region', { name: /^5\./ }));

    await openAs(page, portal.demo.reviewer, `/console/baselines/${run.statusId}`);
    await expectWarnings(page.getByRole('main'));
    await page.getByRole('link', { name: `Open ${recalled}`, exact: true }).click();
    await page.reload();
    await expect(page.getByRole('figure', { name: 'Response' })).toContainText('RECALLED');
    await expect(page.getByRole('dialog').locator('img')).toBeVisible();
    await inspect(page, 'review of a check’s step');
    await page.keyboard.press('Escape');
    await page.getByRole('radio', { name: 'Certify' }).check();
    await press(page, 'Send the decision');
    await expect(field(page, 'Message to the supplier')).toHaveAttribute('aria-invalid', 'true');
    await inspect(page, 'review with warnings');
    await field(page, 'Message to the supplier').fill('It has no screen.');
    await press(page, 'Send the decision');
    await follow(page, 'Open the certificate');
    await expect(page.getByRole('main')).toContainText(
      /does not show that the software warns.*Tested with v4.*reported\)Failed/,
    );
    await inspect(page, 'certificate with a failed check');

    await supplier.put(`/certificates/${(await run.status()).certificateId}/listed`, { listed: true });
    await page.goto('/certified');
    await expect(page.getByRole('row', { name: `Till ${run.form.productVersion} (demo)` })).toContainText(
      /does not show that the software warns.*reported\): Failed.*barcodes: Not completed.*Tested with v4/,
    );
    await inspect(page, 'certified list with checks');
  },
);
