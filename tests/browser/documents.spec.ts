import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, fill, heading, openAs, press } from './steps.ts';

function upload(docTitle, fileName) {
  const body = new FormData();
  const details = { docTitle, docType: 'OTHER', docCategory: 'NMVS', relatedRelease: 'release_independent' };
  for (const [name, value] of Object.entries(details)) body.append(name, value);
  body.append('file', new Blob(['Prices']), fileName);
  return body;
}

test(
  'a document’s form refuses a save on top of a colleague’s change, and shows it',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const colleague = await portal.staff();
    const { id } = await colleague.post('/console/documents', upload('Price list', 'april.txt'));
    await openAs(page, portal.demo.admin, '/console/documents');
    await press(page, 'Edit Price list');
    const dialog = page.getByRole('dialog');
    await fill(dialog, { Description: 'Without tax' });
    await field(dialog, 'File').setInputFiles({
      name: 'june.txt',
      mimeType: 'text/plain',
      buffer: Buffer.from('June'),
    });
    await colleague.put(`/console/documents/${id}`, upload('Prices of May', 'may.txt'));
    await press(dialog, 'Save');

    await expect(dialog.getByRole('alert')).toContainText(/Not saved.*Price list.*Prices of May.*april\.txt.*may\.txt/);
    await expect(field(dialog, 'Description')).toHaveValue('Without tax');
    await inspect(page, 'document changed meanwhile');
    await press(dialog, 'Save');
    await expect(page.getByRole('row', { name: /Prices of May.*Without tax/ })).toBeVisible();
    expect((await colleague.get('/console/documents')).find((row) => row.id === id).fileName).toBe('june.txt');

    await press(page, 'Edit Imprint');
    await expect(dialog).toContainText('This file always shows the published legal text.');
    await expect(field(dialog, 'File')).toHaveCount(0);
    await inspect(page, 'legal document');
    await dialog.getByRole('link', { name: 'Settings' }).click();
    await expect(heading(page)).toHaveText('Settings');
    await expect(dialog).toHaveCount(0);
  },
);

test('a page shows every kind of Markdown, also on a phone', FULL_RUN_ONLY, async ({ page, portal }) => {
  const admin = await portal.staff();
  const { markdown: before } = await admin.get('/legal/imprint');
  const markdown = [
    '# Fees',
    'The fee is ~~50~~ **60** for R&amp;D.[^1] See the [privacy notice](/gdpr), or ![our logo](https://example.org/logo.png).',
    '98. Pay\n99. Wait\n    - [x] paid\n    - [ ] booked\n100. Done',
    '> A quoted clause.\n>\n> 7. With a list',
    '| Item | Fee |\n| --- | --: |\n| `G110` | 6 |',
    '```\nSome code\n```',
    '---',
    '[^1]: Without tax.',
  ].join('\n\n');
  await admin.put('/console/legal/imprint', { markdown });
  await page.goto('/imprint');
  await expect(page.getByRole('deletion')).toHaveText('50');
  await inspect(page, 'every kind of Markdown');
  await page.getByRole('link', { name: 'privacy notice', exact: true }).click();
  await expect(heading(page)).toHaveText('Data protection');
  await admin.put('/console/legal/imprint', { markdown: before });
});
