import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { RETURN_CODES } from '../../src/domain/return-codes.ts';
import { fillInExamples } from '../../src/server/features/tutorials/fill-in-examples.ts';
import { tempFolder } from '../support/cli.ts';
import { pdfText } from '../support/read-pdf.ts';
import { examplesIn, runIn } from '../support/run-examples.ts';
import { pathOf, serviceOf } from '../support/soap-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const ROOT = join(import.meta.dirname, '../..');
const demoSupplier = () => portal.signIn(portal.demo.supplier);

test.each(['xml', 'sh'])(
  'every %s example of the tutorials and manuals gets the answer that the text promises',
  async (form) => {
    const supplier = await portal.connectedSupplier();
    const [pack] = (await supplier.createSet({ testCaseName: `It's "R&D" $HOME` })).active;
    const { cert, key, ca, userId, url } = supplier.soap.settings;
    let { password } = supplier.soap.settings;
    const folder = tempFolder(portal.env.DATA_DIR);
    for (const [name, pem] of Object.entries({ 'client.pem': cert, 'client-key.pem': key, 'ca.pem': ca }))
      writeFileSync(join(folder, name), pem);
    const manuals = readdirSync(join(ROOT, 'content/documents')).map((name) =>
      fillInExamples(readFileSync(join(ROOT, 'content/documents', name), 'utf8'), {
        portalUrl: portal.url,
        sandboxUrl: url,
      }),
    );
    // The chapter on renewals needs conditions, and has tests of its own.
    const chapters = (await supplier.get('/tutorials')).filter(({ title }) => !title.startsWith('Renew password'));
    const examples = [...chapters.map(({ markdown }) => markdown), ...manuals].flatMap(examplesIn);
    const blanks = {
      'YOUR-USER-ID': userId,
      'YOUR-PRODUCT-CODE': pack.productCode,
      'YOUR-BATCH': pack.batchId,
      YYMMDD: pack.expiryDate,
      'YOUR-SERIAL': pack.serialNumber,
      'YOUR-NEW-PASSWORD': 'Tutorial-pass-2',
    };

    const chosen = examples.filter(({ lang }) => lang === form);
    for (const { text, promised } of chosen) {
      const filled = Object.entries({ ...blanks, 'YOUR-PASSWORD': password }).reduce(
        (done, [blank, value]) => done.replaceAll(blank, value),
        text,
      );
      const code = text.match(/(G\d{3})Request/)?.[1] ?? 'G110';
      const answer =
        form === 'sh'
          ? await runIn(folder, 'bash', '-ec', filled)
          : (await supplier.soap.post(pathOf(serviceOf(code)), filled)).xml;
      expect(promised, text).not.toEqual([]);
      for (const expected of promised) expect(answer, text).toContain(expected);
      if (code === 'G445') password = blanks['YOUR-NEW-PASSWORD'];
    }
    expect(chosen).toHaveLength({ xml: 9, sh: 11 }[form]);

    const node = examples.find(({ lang }) => lang === 'js');
    writeFileSync(join(folder, 'ping.xml'), examples.find(({ lang }) => lang === 'xml').text);
    writeFileSync(join(folder, 'ping.mjs'), node.text);
    expect(await runIn(folder, process.execPath, 'ping.mjs')).toContain(node.promised[0]);
  },
);

/** The anchors that GitHub gives to the headings. */
const anchorsIn = (markdown) =>
  [...markdown.matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('no link in the shipped content or the docs is broken', () => {
  const markdownIn = (folder) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((name) => name.endsWith('.md'))
      .map((name) => join(ROOT, folder, name));
  const pages = [...readFileSync(join(ROOT, 'src/web/app/router.tsx'), 'utf8').matchAll(/'(\/[\w/-]*)':/g)].map(
    ([, path]) => path,
  );
  const links = [...markdownIn('content'), ...markdownIn('docs'), join(ROOT, 'README.md')].flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/\]\(([^)]+)\)/g)].map(([, target]) => ({ file, target })),
  );
  expect(links.map(({ target }) => target)).toEqual(expect.arrayContaining(['/pki', 'interface.md#limits']));
  for (const { file, target } of links) {
    const [path, anchor] = target.split(/[?#]/);
    if (path.startsWith('/')) expect(pages, `${target} in ${file}`).toContain(path);
    else {
      const text = readFileSync(path ? join(dirname(file), path) : file, 'utf8');
      if (anchor) expect(anchorsIn(text), `${target} in ${file}`).toContain(anchor);
    }
  }
});

test('a document of each type ships, and each has its listed size', async () => {
  const supplier = await demoSupplier();
  const documents = await supplier.get('/sws-docs');
  expect(new Set(documents.map(({ docCategory, docType }) => `${docCategory} ${docType}`))).toEqual(
    new Set(['NMVS MANUAL', 'NMVS TECH_DOC', 'NMVS WSDL', 'NMVS LEGAL', 'NMVS OTHER', 'NAMS MANUAL']),
  );
  const texts = {};
  for (const { docTitle, docUri, docSize, docFileType } of documents) {
    expect((await fetch(docUri)).status).toBe(401);
    const bytes = Buffer.from(await (await fetch(`${docUri}?token=${supplier.downloadToken}`)).arrayBuffer());
    expect(bytes.length).toBe(docSize);
    texts[docTitle] = docFileType === 'pdf' ? await pdfText(bytes) : Object.keys(unzipSync(bytes)).join();
    expect(texts[docTitle]).not.toMatch(/\{\{|undefined|\*\*|<!--/);
  }
  for (const code of Object.keys(RETURN_CODES))
    for (const title of ['Return codes', 'Interface guide']) expect(texts[title]).toContain(code);
  expect(texts['Getting started']).toContain(portal.demo.sandbox.url);
  expect(documents.filter(({ docType }) => docType === 'WSDL').map(({ relatedRelease }) => relatedRelease)).toEqual([
    'current_release',
    'past_releases',
  ]);
  expect((await supplier.get('/tour/video')).length).toBeLessThan(2_000_000);
  expect((await supplier.get('/tour/captions')).toString()).toMatch(/^WEBVTT/);
});

test('search finds the right answer first, and takes any text', async () => {
  const supplier = await demoSupplier();
  const first = async (text) => (await supplier.post('/faq/search', { text })).docs[0]?.guid;
  for (const code of Object.keys(RETURN_CODES))
    expect([await first(code), await first(code.slice(5).toLowerCase())]).toEqual([code, code]);
  const expected = {
    'pck 22': 'NMVS_NC_PCK_22',
    PCK22: 'NMVS_NC_PCK_22',
    lot_13: 'NMVS_FE_LOT_13',
    'caps lock': 'caps-lock',
    'Leading Zeros': 'leading-zeros',
    'leading zero': 'leading-zeros',
    Certificates: 'get-certificate',
    spreadsh: 'leading-zeros',
  };
  for (const [text, guid] of Object.entries(expected)) expect(await first(text), text).toBe(guid);
  for (const text of [
    "'; drop table articles; --",
    '!&|():*\\<->',
    '\0\u001d\ud800',
    'the',
    '😀 ﷽ ²',
    'x'.repeat(100_000),
  ]) {
    expect((await supplier.call('POST', '/faq/search', { body: { text } })).status, text.slice(0, 20)).toBe(200);
  }
  const all = await supplier.post('/faq/search', {});
  expect([all.docs.length, all.totalDocs > 60]).toEqual([5, true]);
  expect(await supplier.get('/faq/categories')).toHaveLength(5);
  expect(
    new Set((await supplier.post('/faq/search', { category: 'Testing' })).docs.map(({ category }) => category)),
  ).toEqual(new Set(['Testing']));
});

test('one search finds the manuals’ text, tutorials and FAQ', async () => {
  const supplier = await portal.supplier();
  const search = async (text) =>
    (await supplier.get('/sws-docs/search', undefined, { search: text, limit: '100' })).docs;
  expect(new Set((await search('G445 password')).map(({ kind }) => kind))).toEqual(
    new Set(['DOCUMENT', 'TUTORIAL', 'FAQ']),
  );
  expect((await search('pck22'))[0]).toMatchObject({ kind: 'FAQ', guid: 'NMVS_NC_PCK_22' });
  expect(await search('\0%\\')).toEqual([]);
});
