import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { startBaseline } from '../support/baseline.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, heading, openAs, press, signIn, visit } from './steps.ts';

async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  const archive = unzipSync(readFileSync(await download.path()));
  return { names: Object.keys(archive), account: JSON.parse(Buffer.from(archive['account.json'])) };
}

test('a supplier exports its data, and deletes its account', async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  await startBaseline(supplier);
  await openAs(page, supplier, '/portal/baseline-testing');
  await press(page, 'Discard');
  await press(page.getByRole('dialog'), 'Discard');
  await expect(page.getByRole('button', { name: 'Generate a baseline test pack' })).toBeVisible();

  await visit(page, '/portal/profile');
  const { names, account } = await downloaded(page, () => press(page, 'Export everything'));
  expect(account.email).toBe(supplier.email);
  expect(names).toContain('sandbox/calls.jsonl');

  await press(page, 'Delete the company');
  const dialog = page.getByRole('dialog');
  await field(dialog, 'Your portal password').fill('Not-The-One-1');
  await press(dialog, 'Delete the company permanently');
  await expect(dialog.getByRole('alert').first()).toContainText('This is not your portal password.');
  await inspect(page, 'delete account');
  await field(dialog, 'Your portal password').fill(supplier.password);
  await press(dialog, 'Delete the company permanently');
  await expect(page.getByText('Your account has been deleted')).toBeVisible();
  await signIn(page, supplier);
  await expect(page.getByText('The e-mail address or the password is wrong.')).toBeVisible();
});

test(
  'an administrator exports and deletes a supplier, and revokes the certificate that remains',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const supplier = await portal.connectedSupplier();
    const run = await startBaseline(supplier);
    await run.upload();
    const admin = await portal.staff();
    await admin.post(`/console/baselines/${run.statusId}/decision`, { status: 'CERTIFIED', message: 'By exception.' });
    const { certificateId } = await run.status();
    const [{ id }] = (await admin.get('/console/registrations', { search: supplier.email })).docs;

    await openAs(page, portal.demo.admin, `/console/registrations/${id}`);
    const { names, account } = await downloaded(page, () => press(page, 'Export without the log'));
    expect(account.email).toBe(supplier.email);
    expect(names).not.toContain('sandbox/calls.jsonl');
    await press(page, 'Delete supplier');
    await press(page, 'Delete permanently');
    await expect(page.getByRole('alert').first()).toContainText(`Type ${supplier.email} to confirm.`);
    await field(page, 'The supplier’s e-mail address').fill(supplier.email);
    await press(page, 'Delete permanently');
    await expect(heading(page)).toHaveText('Registrations');
    await portal.mail(supplier.email, /account was deleted/);

    await page.goto(`/certificates/${certificateId}`);
    await expect(page.getByText('This certificate is valid')).toBeVisible();
    await press(page, 'Revoke');
    await field(page, 'Reason').fill('A fault came to light.');
    await press(page, 'Revoke permanently');
    await expect(page.getByText('This certificate is revoked')).toBeVisible();
  },
);
