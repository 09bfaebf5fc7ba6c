import { expect, test } from 'vitest';
import { explainPack } from './explain-pack.ts';
import { presentDiagnosis } from './present.ts';
import { packsAmong, readValues } from './read-loosely.ts';

const VALUES = { batchId: 'LOT-7_Y', expiryDate: '291100', serialNumber: '00Yk7ZO4b' };
const PPN = { ...VALUES, scheme: 'PPN', productCode: '110375286414' };
const NHRN = { ...VALUES, scheme: 'GTIN', productCode: '09521234543213', nhrn: '0123456' };
const diagnose = (label, changes) => presentDiagnosis(explainPack({ ...label, ...changes }, [label])?.findings ?? []);

test.each([
  [{ scheme: 'GTIN' }, PPN, 'WRONG_SCHEME', 'Scheme: sent "GTIN", the pack holds "PPN"'],
  [{ scheme: 'PPN' }, NHRN, 'WRONG_SCHEME', 'Scheme: sent "PPN"'],
  [{ scheme: 'ppn' }, PPN, 'WRONG_SCHEME', 'sent "ppn"'],
  [{ scheme: 'GTIN', productCode: '00110375286414' }, PPN, 'WRONG_SCHEME EXTRA_CHARACTERS', '"00" before it'],
  [{ productCode: '03752864' }, PPN, 'NATIONAL_NUMBER', 'This is the PZN'],
  [{ productCode: '3752864' }, PPN, 'NATIONAL_NUMBER', 'This is the PZN'],
  [{ productCode: 'PZN -03752864' }, PPN, 'NATIONAL_NUMBER', 'This is the PZN'],
  [{ scheme: 'GTIN', productCode: '04150037528643' }, PPN, 'WRONG_SCHEME NATIONAL_NUMBER', 'made from the PZN'],
  [{ productCode: '123456' }, NHRN, 'NATIONAL_NUMBER', 'the pack’s NHRN'],
  [{ productCode: '110375286441' }, PPN, 'CHECK_DIGITS', 'the pack holds "110375286414"'],
  [{ productCode: '11037528644' }, PPN, 'CHECK_DIGITS', 'sent "11037528644"'],
  [{ productCode: '09521234543210' }, NHRN, 'CHECK_DIGITS', 'sent "09521234543210"'],
  [{ productCode: '1103752864' }, PPN, 'TRUNCATED', '10 of 12'],
  [{ productCode: '9N110375286414' }, PPN, 'EXTRA_CHARACTERS', '9N is the identifier'],
  [{ serialNumber: 'S00Yk7ZO4b' }, PPN, 'EXTRA_CHARACTERS', 'S is the identifier'],
  [{ batchId: '1TLOT-7_Y', expiryDate: 'D291100' }, PPN, 'EXTRA_CHARACTERS', '1T is the identifier'],
  [{ serialNumber: '(21)00Yk7ZO4b' }, NHRN, 'EXTRA_CHARACTERS', '21 is the identifier'],
  [{ expiryDate: '291100\u001e\u0004' }, PPN, 'EXTRA_CHARACTERS', 'RS, ASCII 30'],
  [{ batchId: 'LOT-7_YD' }, PPN, 'EXTRA_CHARACTERS', '"D" after it'],
  [{ batchId: 'LOT-7_YD291100' }, PPN, 'MISSING_SEPARATOR', 'the identifier D'],
  [{ serialNumber: '00Yk7ZO4b1TLOT-7_Y', batchId: '' }, PPN, 'MISSING_SEPARATOR', 'the identifier 1T'],
  [{ productCode: '110375286414S00Yk7ZO4b' }, PPN, 'MISSING_SEPARATOR', 'the identifier S'],
  [{ serialNumber: '00Yk7ZO4b7140123456' }, NHRN, 'MISSING_SEPARATOR', 'is the NHRN, with AI 714'],
  [{ scheme: 'GTIN', serialNumber: '00YK7ZO4B' }, PPN, 'WRONG_SCHEME CASE_CHANGED', 'Never change'],
])('%j is explained', (changes, label, causes, words) => {
  const { faults, message } = diagnose(label, changes);
  expect(faults.map(({ cause }) => cause).join(' ')).toBe(causes);
  expect(message).toContain(words);
});

test.each([
  [{ scheme: null }, undefined],
  [{ productCode: '03752865' }, 'VALUE_DIFFERS'],
  [{ productCode: '' }, 'VALUE_DIFFERS'],
  [{ productCode: '110375286514' }, 'CHARACTER_CHANGED'],
])('%j is not blamed on the scheme or the national number', (changes, cause) => {
  expect(diagnose(PPN, changes)?.cause).toBe(cause);
});

test('each pack of a refused request keeps its own scheme', () => {
  const pack = (attribute, sn) => `<t:ProductCode${attribute}>1</t:ProductCode><t:Pack t:sn="${sn}"/>`;
  const xml = pack(' t:scheme="ppn"', 'A') + pack('', 'B') + pack(' t:scheme="GTIN"', 'C');
  expect(packsAmong(readValues(xml)).map(({ scheme }) => scheme)).toEqual(['ppn', undefined, 'GTIN']);
});
