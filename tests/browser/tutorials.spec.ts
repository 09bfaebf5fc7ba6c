import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { openAs } from './steps.ts';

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
