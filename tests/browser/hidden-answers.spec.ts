import { startBaseline } from '../support/baseline.ts';
import { answersPacks, verifyAnswers } from '../support/checks.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { follow, openAs, visit } from './steps.ts';

test(
  'the log shows calls on unreported packs as hidden, and their answers after the report',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    const run = await startBaseline(supplier);
    const packs = await answersPacks(supplier, run.id);
    const reports = await verifyAnswers(supplier, run.id);
    await supplier.soap.send(
      'G195',
      packs.map((pack) => ({ ...pack, operation: 'G120' })),
    );
    await openAs(page, supplier, '/portal/testing?view=calls');
    const log = page.getByRole('table', { name: 'Calls' });
    await expect(log.getByText('Hidden', { exact: true })).toHaveCount(12);
    await expect(log.getByText('12 with a hidden answer')).toBeVisible();
    await inspect(page, 'hidden-log');

    await log.getByRole('link', { name: 'Show details' }).nth(1).click();
    const drawer = page.getByRole('dialog');
    await expect(drawer).toContainText('The response is hidden');
    await inspect(page, 'hidden-call');
    await follow(drawer, packs.at(-1).serialNumber);
    await expect(drawer).toContainText('The state is hidden');
    await expect(drawer.getByRole('heading', { name: 'Sample request' })).toBeHidden();
    await inspect(page, 'hidden-pack');

    await visit(page, '/portal/testing?view=calls&outcome=HIDDEN');
    await expect(log.getByText('Hidden', { exact: true })).toHaveCount(12);
    await supplier.post('/baseline/package/report', { packageId: run.id, reports });
    await expect(page.getByText('No call matches')).toBeVisible();
    await follow(page, 'Clear the filters');
    await expect(log.getByText(/^NMVS_T[EI]_/).first()).toBeVisible();
  },
);
