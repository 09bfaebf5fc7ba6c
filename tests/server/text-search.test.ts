import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { foldText } from '../../src/domain/fold-text.ts';
import { containsText, folded } from '../../src/server/platform/database/text-search.ts';
import { contactForm } from '../support/portal-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

const SAME_WORDS = [
  ['Müller', 'muller', 'MÜLLER', 'Mu\u0308ller'],
  ['Łódź', 'lodz', 'ŁÓDŹ'],
  ['Søren Kjær', 'soren kjaer', 'SØREN KJÆR'],
  ['Schloßstraße', 'schlossstrasse', 'SCHLOẞSTRAẞE'],
  ['Đorđević', 'dordevic'],
  ['Ștefan Țară', 'Ştefan Ţară', 'stefan tara'],
  ['İzmir ılık', 'IZMIR ILIK'],
  ['Οδός Αθηνάς', 'ΟΔΟΣ ΑΘΗΝΑΣ', 'οδοσ αθηνασ'],
  ['София', 'СОФИЯ'],
  ['O’Neil', "o'neil"],
];

// The C locale knows the case of ASCII letters only.
const asColumn = (text, collation = 'C') => sql`${text}::text collate ${sql.identifier(collation)}`;
const select = async (value) => (await portal.rows(sql`select ${value} as value`))[0].value;
const finds = (stored, typed, collation) => select(containsText([asColumn(stored, collation), sql`null`], typed));

test.each(['C', 'default'])('each spelling of a word finds the others, with the collation %s', async (collation) => {
  for (const spellings of SAME_WORDS)
    for (const stored of spellings) {
      expect(await select(folded(asColumn(stored, collation)))).toBe(foldText(stored));
      for (const typed of spellings) expect(await finds(stored, typed, collation), `${typed}, ${stored}`).toBe(true);
    }
});

test('all words must occur, in any order, and signs stay text', async () => {
  expect([await finds('Ada Straße', ' stras  ada'), await finds('Ada Straße', 'ada weg')]).toEqual([true, false]);
  for (const sign of '%_\\.*+?|()[]{}^$-:=')
    expect([await finds(`a${sign}b`, `a${sign}b`), await finds('axb ab', `a${sign}b`)], sign).toEqual([true, false]);
  expect(await finds('short', 'aeéssth'.repeat(30))).toBe(false);
  expect(containsText([sql`null`], ' ')).toBeUndefined();
});

test('the support queue, the FAQ and the console’s articles are searched without regard to accents', async () => {
  const [admin, supplier] = [await portal.staff(), await portal.supplier()];
  const { reference } = await portal.guest.post('/user/contact/no_auth', contactForm({ lastName: 'Müller-Łęcka' }));
  expect((await admin.get('/console/support', { search: 'lecka MULLER' })).docs).toMatchObject([{ reference }]);

  const answer = { kind: 'FAQ', category: 'Testing', title: '“Größe” in Łódź', content: 'Zurich ΑΘΉΝΑ xyz64' };
  const { id } = await admin.post('/console/articles', { ...answer, isPublished: true });
  for (const text of ['grosse', 'LODZ', 'Zürich', 'αθηνα', 'xyz64']) {
    expect((await supplier.post('/faq/search', { text })).docs, text).toMatchObject([{ id }]);
    expect((await admin.get('/console/articles', { kind: 'FAQ', search: text })).docs, text).toMatchObject([{ id }]);
  }
  await admin.delete(`/console/articles/${id}`);
});

test.each([
  ['p12', 'get-certificate'],
  ['.p12', 'windows-pkcs12'],
  ['pkcs12', 'windows-pkcs12'],
  ['v5', 'wsdl'],
  ['NMVS_NC_PCK_22', 'NMVS_NC_PCK_22'],
])('the FAQ finds %s', async (text, guid) => {
  const { docs } = await (await portal.signIn(portal.demo.supplier)).post('/faq/search', { text });
  expect(docs.map((answer) => answer.guid)).toContain(guid);
});
