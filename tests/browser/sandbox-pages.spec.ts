import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, follow, openAs, press, visit } from './steps.ts';

test('the notice that a condition is on goes when the condition ends', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const [pack] = (await supplier.createSet()).active;
  await openAs(page, supplier, '/portal/sandbox');
  const notice = page.getByText('The condition is on.');
  await field(page, 'Batch').fill(pack.batchId);
  await press(page, 'Recall the batch');
  await expect(notice).toBeVisible();
  await press(page, 'Reset packs');
  await press(page.getByRole('dialog'), 'Reset packs');
  await expect(notice).toHaveCount(0);
  await supplier.post('/sandbox/conditions/recalls', { batchId: pack.batchId });
  await expect(page.getByRole('button', { name: 'End: Recall' })).toBeVisible();
  await expect(notice).toHaveCount(0);
  await press(page, 'Start the fault');
  await expect(notice).toBeInViewport();
  await press(page, 'End: Throttling');
  await expect(notice).toHaveCount(0);
  await press(page, 'Slow bulks down');
  await expect(notice).toBeVisible();
  await press(page, 'End: Slow bulks');
  await expect(notice).toHaveCount(0);
});

test(
  'a form for a new set keeps its text when a pipeline changes the sets',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    await openAs(page, supplier, '/portal/testing');
    await field(page, 'Name').fill('Typed first');
    const { id } = await supplier.createSet({ testCaseName: 'From the pipeline' });
    await expect(page.getByRole('heading', { name: 'From the pipeline' })).toBeVisible();
    await expect(field(page, 'Name')).toHaveValue('Typed first');
    await press(page, 'Create the set');
    await expect(page.getByRole('heading', { name: 'Typed first' })).toBeVisible();
    await expect(field(page, 'Name')).toHaveCount(0);

    await page.getByRole('link', { name: 'Download CSV' }).first().click();
    await press(page, 'Generate another set');
    await field(page, 'Name').fill('Typed second');
    await supplier.call('DELETE', `/std-test-package/${id}`);
    await supplier.post('/std-test-package/create', {
      testCaseName: 'Third',
      productName: 'Till',
      productVersion: '1',
    });
    await expect(page.getByText('Not downloaded yet')).toBeAttached();
    await expect(page.getByRole('heading', { name: 'Third' })).toBeAttached();
    await expect(field(page, 'Name')).toHaveValue('Typed second');
  },
);

test('the choice of shell applies to every command, also after a reload', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const [pack] = (await supplier.createSet()).active;
  const commands = page.getByRole('figure').filter({ hasText: '--cacert' });
  await openAs(page, supplier, '/portal/testing?view=connect');
  await expect(page.getByRole('link', { name: 'Download ca.pem' })).toBeVisible();
  await page.getByRole('radio', { name: 'Bash' }).check();
  await expect(commands).toContainText('curl --cacert');
  await page.getByRole('radio', { name: 'PowerShell on Windows' }).check();
  await inspect(page, 'connect with PowerShell');
  await visit(page, `/portal/testing?pack=${pack.serialNumber}`);
  await expect(commands).toContainText('curl.exe');
  await page.goto('/portal/tutorials?chapter=4');
  await expect(commands).toContainText('curl.exe');
  await inspect(page, 'tutorial with PowerShell');
  await follow(page, 'the certificate page');
  await expect(page.getByRole('link', { name: 'Download ca.pem' })).toBeVisible();
  await inspect(page, 'certificate page');
});

test('no font joins characters such as <=>', FULL_RUN_ONLY, async ({ page }) => {
  await page.goto('/scanner-check');
  await expect(field(page, 'Scan here')).toBeVisible();
  const joining = await page.evaluate(() =>
    [...document.querySelectorAll('#root *')]
      .filter((element) => getComputedStyle(element).fontVariantLigatures !== 'none')
      .map((element) => element.outerHTML.slice(0, 80)),
  );
  expect(joining).toEqual([]);
});

test(
  'the log’s search field keeps the focus when a search without a match is cleared',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    await supplier.soap.ping();
    await openAs(page, supplier, '/portal/testing?view=calls&search=nothing');
    await expect(page.getByText('No call matches')).toBeVisible();
    await field(page, 'Search').clear();
    await expect(page.getByRole('table', { name: 'Calls' })).toBeVisible();
    await expect(field(page, 'Search')).toBeFocused();
  },
);
