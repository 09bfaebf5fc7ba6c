import { expect, test } from 'vitest';
import { installArticles, shippedArticles } from '../../src/server/features/articles/install-articles.ts';
import { installDocuments } from '../../src/server/features/documents/install-documents.ts';
import { shippedDocuments } from '../../src/server/features/documents/shipped-documents.ts';
import { useOwnPortal } from '../support/test-portal.ts';

const portal = useOwnPortal({}, { renderDocuments: true });
const demoSupplier = () => portal.signIn(portal.demo.supplier);

test('an upgrade brings new content, and overwrites nothing that staff edited, deleted or retired', async () => {
  const [admin, supplier] = [await portal.staff(), await demoSupplier()];
  const news = async () => Object.fromEntries((await supplier.get('/sws-news')).map((item) => [item.guid, item]));
  const before = await news();
  await admin.put(`/console/articles/${before.welcome.id}`, {
    ...before.welcome,
    kind: 'NEWS',
    title: 'Our own title',
  });
  await admin.delete(`/console/articles/${before.versions.id}`);
  const next = shippedArticles().map((item) => ({ ...item, title: 'Upgraded' }));
  await portal.platform.transact((transaction) =>
    installArticles(transaction, [...next, { ...next[0], guid: 'new-item' }]),
  );
  expect(
    Object.values(await news())
      .map(({ guid, title }) => `${guid}: ${title}`)
      .sort(),
  ).toEqual(['graded-baselines: Upgraded', 'new-item: Upgraded', 'teams: Upgraded', 'welcome: Our own title']);

  const [edited, retired, untouched] = await admin.get('/console/documents');
  const body = new FormData();
  for (const name of ['docTitle', 'docType', 'docCategory', 'relatedRelease']) body.append(name, edited[name]);
  await admin.put(`/console/documents/${edited.id}`, body);
  await admin.put(`/console/documents/${retired.id}/retired`, { retired: true });
  await installDocuments(
    portal.platform,
    (await shippedDocuments(portal.platform)).map((document) => ({
      ...document,
      source: 'next',
      render: async () => Buffer.from('next'),
    })),
  );
  const sizes = new Map((await supplier.get('/sws-docs')).map(({ id, docSize }) => [id, docSize]));
  expect([edited, retired, untouched].map(({ id }) => sizes.get(id))).toEqual([edited.docSize, undefined, 4]);
});

test('the home page’s video can be replaced only by a video with captions', async () => {
  const [admin, supplier] = [await portal.staff(), await demoSupplier()];
  const video = Buffer.concat([await supplier.get('/tour/video'), Buffer.from('a second cut')]);
  function replace(file, captions) {
    const body = new FormData();
    body.append('captions', captions);
    body.append('file', new Blob([file]), 'tour.webm');
    return admin.call('POST', '/console/tour', { body });
  }
  expect((await replace('<html>', 'WEBVTT')).body.fields).toHaveProperty('file');
  expect((await replace(video, 'No captions')).body.fields).toHaveProperty('captions');
  await replace(video, '\ufeffWEBVTT\r\n\r\n00:00.000 --> 00:01.000\r\nOurs');
  expect((await supplier.get('/tour/video')).equals(video)).toBe(true);
  expect((await supplier.get('/tour/captions')).toString()).toBe('WEBVTT\n\n00:00.000 --> 00:01.000\nOurs');
});
