import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { replaceFile } from '../../src/server/features/documents/edit-documents.ts';
import { documents } from '../../src/server/features/documents/tables.ts';
import { installContent } from '../../src/server/install-content.ts';
import { pdfText } from '../support/read-pdf.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

function form(document, { file, ...changes } = {}) {
  const body = new FormData();
  const { docTitle, docDescription, docType, docCategory, relatedRelease } = document;
  for (const [name, value] of Object.entries({
    docTitle,
    docDescription,
    docType,
    docCategory,
    relatedRelease,
    ...changes,
  }))
    body.append(name, value ?? '');
  if (file) body.append('file', new Blob([file]), 'ours.txt');
  return body;
}

const listed = async (admin, matches) => (await admin.get('/console/documents')).find(matches);
const save = (admin, document, changes) =>
  admin.call('PUT', `/console/documents/${document.id}`, { body: form(document, changes) });
const imprintOf = (admin) => listed(admin, ({ docTitle }) => docTitle === 'Imprint');

async function download({ docUri }) {
  const { downloadToken } = await portal.signIn(portal.demo.supplier);
  return Buffer.from(await (await fetch(`${docUri}?token=${downloadToken}`)).arrayBuffer());
}

test('a renamed legal document keeps its name, and follows the published text', async () => {
  const admin = await portal.staff();
  const imprint = await imprintOf(admin);
  const current = () => listed(admin, ({ id }) => id === imprint.id);
  await save(admin, imprint, { docTitle: 'Who we are', docDescription: `${imprint.docDescription} Please read it.` });
  const { markdown, version } = await admin.get('/legal/imprint');
  await admin.put('/console/legal/imprint', { markdown: `${markdown}\n\n> 7. We have moved.` });

  await expect
    .poll(current)
    .toMatchObject({ docTitle: 'Who we are', docDescription: `Version ${version + 1}. Please read it.` });
  expect(await pdfText(await download(imprint))).toContain('7. We have moved.');
  expect((await save(admin, imprint, { file: 'Other words' })).body.fields.file).toContain('under Settings');
  await save(admin, imprint, { docDescription: `Version ${version + 1}.` });
});

test('a stored upload in the place of a legal PDF is kept as a retired document, and the PDF returns', async () => {
  const admin = await portal.staff();
  const imprint = await imprintOf(admin);
  await portal.platform.transact(async (transaction) => {
    const file = await replaceFile(transaction, undefined, 'imprint.pdf', Buffer.from('%PDF-1.7 Our own'));
    await transaction.tx
      .update(documents)
      .set({ ...file, edited: true })
      .where(eq(documents.id, imprint.id));
  });
  await installContent(portal.platform);
  await installContent(portal.platform);

  expect(await pdfText(await download(imprint))).toContain('Imprint NMVS Supplier Portal');
  const kept = (await admin.get('/console/documents')).filter(({ docTitle }) => docTitle === 'Imprint (uploaded file)');
  expect(kept).toMatchObject([{ retired: true, followsLegalText: false }]);
  await admin.put(`/console/documents/${kept[0].id}/retired`, { retired: false });
  expect((await download(kept[0])).toString()).toBe('%PDF-1.7 Our own');
  await admin.put(`/console/documents/${kept[0].id}/retired`, { retired: true });
});

test('a save on top of a colleague’s new name or file is refused', async () => {
  const admin = await portal.staff();
  const details = {
    docTitle: 'Price list',
    docType: 'OTHER',
    docCategory: 'NMVS',
    relatedRelease: 'release_independent',
  };
  const { id } = await admin.post('/console/documents', form(details, { file: 'First' }));
  const current = () => listed(admin, (document) => document.id === id);
  await admin.put(`/console/documents/${id}/retired`, { retired: true });

  for (const change of [{ docTitle: 'Prices' }, { file: 'Second' }]) {
    const opened = await current();
    expect((await save(admin, opened, { ...change, revision: opened.revision })).status).toBeLessThan(300);
    const stale = await save(admin, opened, { file: 'Stale file', revision: opened.revision });
    expect([stale.status, stale.body.reason]).toEqual([409, 'changed_meanwhile']);
  }
  expect(await current()).toMatchObject({ docTitle: 'Prices', docSize: 'Second'.length });
});
