import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, follow, openAs } from './steps.ts';

test('on a narrow screen, the chosen chapter starts on the first screen', FULL_RUN_ONLY, async ({ page, portal }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await openAs(page, await portal.supplier(), '/portal/tutorials');
  const choice = page.getByRole('combobox', { name: 'Chapter' });
  await choice.selectOption('12. A generated client in Java');
  await expect(page.getByRole('heading', { name: '12. A generated client in Java' })).toBeInViewport();

  await page.getByRole('link', { name: 'Next chapter' }).click();
  await expect(page.getByRole('heading', { name: '13. A generated client in C#' })).toBeInViewport();
  await page.reload();
  await expect(choice).toHaveValue('13');
  await inspect(page, 'tutorial for C#');
});

test('a pipeline’s set takes over neither the open set nor the tutorials', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const [pack] = (await supplier.createSet({ packCount: 1 })).active;
  const job = portal.as((await supplier.post('/user/api-tokens', { name: 'Job' })).token);
  await openAs(page, supplier, '/portal/testing?tab=packs');
  await job.post('/std-test-package/create', { testCaseName: 'Of a job', productName: 'Till', productVersion: '1' });
  await expect(page.getByText('Of a job')).toBeVisible();
  await expect(page.getByRole('link', { name: pack.serialNumber })).toBeVisible();
  await page.goto('/portal/tutorials?chapter=6');
  await expect(page.getByRole('figure').first()).toContainText(pack.serialNumber);
});

test('sample requests and their links are for the chosen sandbox user', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const [pack] = (await supplier.createSet()).active;
  const first = supplier.soap.settings.userId;
  const { userId } = (await supplier.addSandboxUser({ name: 'Mine' })).settings;
  const request = page.getByRole('figure').filter({ hasText: 'UserId>' }).first();
  await openAs(page, supplier, '/portal/tutorials?chapter=10');
  await expect(request).toContainText(first);
  await field(page, 'Write requests for').selectOption(userId);
  await expect(request).toContainText(userId);
  await inspect(page, 'tutorial for a further user');
  await follow(page, 'Sandbox page');
  await expect(field(page, 'Apply conditions to')).toHaveValue(userId);

  await page.goto(`/portal/testing?pack=${encodeURIComponent(pack.serialNumber)}`);
  await expect(request).toContainText(userId);
  await supplier.call('DELETE', `/sandbox/users/${userId}`);
  await expect(request).toContainText(first);
  await expect(field(page, 'Write requests for')).toHaveCount(0);
});
