import { expect, test } from 'vitest';
import { KEYBOARD_NAMES, productNameOf, retype } from '../../../tests/support/windows-keyboards.ts';
import { explainPack } from './explain-pack.ts';
import { presentDiagnosis } from './present.ts';

const LABEL = {
  scheme: 'GTIN',
  productCode: '09521234543213',
  batchId: 'Lot7Ay',
  expiryDate: '291100',
  serialNumber: '00Yk7Z-O4',
};
const SECOND = { ...LABEL, expiryDate: '290924', serialNumber: 'A7k<b&Zq55x/Ty-3' };
const diagnose = (changes, labels = [LABEL], countries = []) =>
  presentDiagnosis(explainPack({ ...labels[0], ...changes }, labels, { countries })?.findings ?? []);
const causesOf = (...given) =>
  diagnose(...given)
    ?.faults.map(({ cause }) => cause)
    .join(' ');

test.each([
  [{ batchId: 'lOT7aY', serialNumber: '00yK7z-o4' }, 'CASE_INVERTED'],
  [{ serialNumber: '00YK7Z-O4' }, 'CASE_CHANGED'],
  [{ serialNumber: '00Zk7Y-O4' }, 'KEYBOARD_LAYOUT'],
  [{ serialNumber: '00Zk7YßO4' }, 'KEYBOARD_LAYOUT'],
  [{ batchId: 'Lot7Ay17291100' }, 'MISSING_SEPARATOR'],
  [{ batchId: 'Lot7Ay2100Yk7Z-O4', serialNumber: '' }, 'MISSING_SEPARATOR'],
  [{ batchId: 'Lot7Ay9521234' }, 'EXTRA_CHARACTERS'],
  [{ serialNumber: '00Yk7Z-O' }, 'TRUNCATED'],
  [{ serialNumber: '00Yk7Z-04' }, 'LOOKALIKE_CHARACTER'],
  [{ productCode: '9521234543213' }, 'LEADING_ZEROS_LOST'],
  [{ expiryDate: '291130' }, 'EXPIRY_DAY_REWRITTEN'],
  [{ expiryDate: '202911' }, 'EXPIRY_FORMAT'],
  [{ expiryDate: '11/30/29' }, 'EXPIRY_FORMAT'],
  [{ expiryDate: '30 Nov 2029' }, 'EXPIRY_FORMAT'],
  [{ batchId: '00Yk7Z-O4', serialNumber: 'Lot7Ay' }, 'FIELDS_SWAPPED'],
  [{ batchId: 'lOT7aY', serialNumber: '00YK7Z-O4' }, 'CASE_CHANGED CASE_INVERTED'],
  [{ batchId: 'LOT7AY17291100' }, 'CASE_CHANGED MISSING_SEPARATOR'],
  [{ expiryDate: 'éç&&àà' }, 'KEYBOARD_LAYOUT'],
  [{ expiryDate: 'éç&&àà', batchId: 'lOTèaY' }, 'CASE_INVERTED'],
  [{ serialNumber: 'Zk7YßO4' }, 'KEYBOARD_LAYOUT LEADING_ZEROS_LOST'],
  [{ expiryDate: '291031' }, 'EXPIRY_DAY_REWRITTEN'],
  [{ expiryDate: '2029-10-31' }, 'EXPIRY_FORMAT EXPIRY_DAY_REWRITTEN'],
  [{ serialNumber: '00Yk7-O4' }, 'CHARACTER_LOST'],
  [{ serialNumber: '00Yk77Z-O4' }, 'CHARACTER_ADDED'],
  [{ serialNumber: '00Yk7Z-O44' }, 'CHARACTER_ADDED'],
  [{ serialNumber: '00Yk7Z½O4' }, 'CHARACTER_CHANGED'],
  [{ serialNumber: '00Yk7Z-O5' }, 'CHARACTER_CHANGED'],
  [{ serialNumber: 'X0Yk7Z-O4' }, 'CHARACTER_CHANGED'],
  [{ serialNumber: '00kY7Z-O4' }, 'CHARACTERS_SWAPPED'],
  [{ serialNumber: '00Yk\u001d7Z-O4' }, 'EXTRA_CHARACTERS'],
  [{ batchId: 'Lo7Ay' }, 'CHARACTER_LOST'],
  [{ productCode: '09521243543213' }, 'CHARACTERS_SWAPPED'],
  [{ productCode: '095212345543213' }, 'CHARACTER_ADDED'],
  [{ expiryDate: '29100' }, 'CHARACTER_LOST'],
  [{ productCode: '9.52123E+12' }, 'SPREADSHEET_NUMBER'],
  [{ productCode: '9,52E+12' }, 'SPREADSHEET_NUMBER'],
  [{ productCode: '9521230000000' }, 'SPREADSHEET_NUMBER'],
  [{ productCode: '9521234543213.0' }, 'SPREADSHEET_NUMBER'],
  [{ expiryDate: '47452' }, 'SPREADSHEET_NUMBER'],
  [{ expiryDate: '11%2F30%2F29' }, 'URL_ENCODED EXPIRY_FORMAT'],
  [{ expiryDate: '271231' }, 'VALUE_DIFFERS'],
  [{ expiryDate: '291117' }, 'VALUE_DIFFERS'],
  [{ batchId: 'Lot7Az172911002100Zk7YßO4', expiryDate: '', serialNumber: '' }, 'MISSING_SEPARATOR KEYBOARD_LAYOUT'],
  [{ batchId: 'Lot7Ay112611012100Yk7Z-O4', serialNumber: '' }, 'MISSING_SEPARATOR'],
  [{ serialNumber: 'O0YK7Z-O4' }, 'CASE_CHANGED LOOKALIKE_CHARACTER'],
  [{ expiryDate: '10/31/2029 12:00:00 AM' }, 'EXPIRY_FORMAT EXPIRY_DAY_REWRITTEN'],
  [{ productCode: '9.99E+12' }, 'VALUE_DIFFERS'],
  [{ serialNumber: '00Zk7Y-O4', expiryDate: '271231' }, 'KEYBOARD_LAYOUT VALUE_DIFFERS'],
  [{ batchId: 'Other1', expiryDate: '291130' }, 'EXPIRY_DAY_REWRITTEN VALUE_DIFFERS'],
  [
    { serialNumber: '00YK7Z-O4', productCode: '9521234543213', expiryDate: '291130' },
    'CASE_CHANGED LEADING_ZEROS_LOST EXPIRY_DAY_REWRITTEN',
  ],
])('%j is %s', (changes, causes) => {
  expect(causesOf(changes)).toBe(causes);
});

test.each([
  [{ expiryDate: '290923' }, 'EXPIRY_SHIFTED', 'one day too early'],
  [{ expiryDate: '290824' }, 'EXPIRY_SHIFTED', 'counted from 0'],
  [{ expiryDate: '2029-09-23T22:00:00Z' }, 'EXPIRY_FORMAT EXPIRY_SHIFTED', 'time zones'],
  [{ serialNumber: 'A7k<b&Zq5x/Ty-3' }, 'CHARACTER_LOST', '"5", is missing'],
  [{ serialNumber: 'A7<b&Z5x/Ty-3' }, 'CHARACTER_LOST', '"k", is missing'],
  [{ serialNumber: 'A7k<bZq55x/Ty-3' }, 'CHARACTER_LOST', '"&", is missing'],
  [{ serialNumber: 'A7kbZq55xTy3' }, 'SYMBOLS_REMOVED', 'Keep every character'],
  [{ serialNumber: 'A7kbZq55x/Ty-3' }, 'SYMBOLS_REMOVED', 'Keep every character'],
  [{ serialNumber: 'A7KBZQ55XTY3' }, 'CASE_CHANGED SYMBOLS_REMOVED', 'Never change'],
  [{ serialNumber: 'A7k%3Cb%26Zq55x%2FTy-3' }, 'URL_ENCODED', 'Decode'],
  [{ serialNumber: 'A7k%253Cb%2526Zq55x%252FTy-3' }, 'URL_ENCODED', 'Decode'],
  [{ serialNumber: 'A7k%3Cb%26Zq55x%2FTy' }, 'URL_ENCODED TRUNCATED', '14 of 16'],
  [{ batchId: 'Lot7Ay21A7k<b&Zq55x/', serialNumber: 'Ty-3' }, 'MISSING_SEPARATOR', 'with AI 21'],
  [{ batchId: 'LOT7AY21A7K<B&ZQ55X/', serialNumber: 'TY-3' }, 'MISSING_SEPARATOR CASE_CHANGED', 'with AI 21'],
  [{ serialNumber: 'A7k<b&Zq55x/Ty-310Lo', batchId: 't7Ay' }, 'MISSING_SEPARATOR', 'with AI 10'],
  [{ serialNumber: "A7k;b/Zq55x-Ty'3" }, 'KEYBOARD_LAYOUT', 'Spanish'],
  [{ serialNumber: "A7k;b/Zq5x-Ty'3" }, 'KEYBOARD_LAYOUT CHARACTER_LOST', 'Portuguese'],
  [{ serialNumber: 'A7kXb&Zq55x/Ty-3', expiryDate: '290923' }, 'CHARACTER_CHANGED EXPIRY_SHIFTED', 'arrived as "X"'],
  [{ batchId: 'Lot7Ay~17290924' }, 'MISSING_SEPARATOR', 'arrived as "~"'],
  [{ batchId: 'Lot7Ay\u001d17290924' }, 'MISSING_SEPARATOR', 'did not split'],
  [{ batchId: 'Lot7Ay<GS>21A7k<b&Zq', serialNumber: '55x/Ty-3' }, 'MISSING_SEPARATOR', 'arrived as "<GS>"'],
  [{ serialNumber: 'A7k<b&Zq55x/Ty-302910Lot7Ay', batchId: '' }, 'MISSING_SEPARATOR', 'arrived as "029"'],
  [{ serialNumber: 'A7k<b&Zq55x\\/Ty-3' }, 'JSON_ESCAPED', 'with a parser'],
  [{ serialNumber: 'A7k\\u003Cb\\u0026Zq55x/Ty-3' }, 'JSON_ESCAPED', 'with a parser'],
  [{ expiryDate: '290024' }, 'EXPIRY_FORMAT', 'the minutes'],
  [{ expiryDate: '29924' }, 'CHARACTER_LOST', 'leading zero'],
  [{ serialNumber: 'X7k<b&Zq85x/Ty-9' }, 'VALUE_DIFFERS', 'No known fault explains the serial number'],
])('%j is %s for a pack with symbols', (changes, causes, words) => {
  expect(causesOf(changes, [SECOND])).toBe(causes);
  expect(diagnose(changes, [SECOND]).message).toContain(words);
});

test.each([
  '2029-09-24+02:00',
  '2029-09-24T00:00+02:00[Europe/Brussels]',
  '9/24/2029 12:00:00 AM',
  '24.09.2029 0:00',
  '24. 09. 2029.',
  '20290924000000',
  'Mon Sep 24 00:00:00 CEST 2029',
  'Mon Sep 24 2029 00:00:00 GMT+0200 (Central European Summer Time)',
  'Mon, 24 Sep 2029 00:00:00 GMT',
  '1884902400',
  '1884902400000',
])('%s is the date as a library writes it', (expiryDate) => {
  expect(causesOf({ expiryDate }, [SECOND])).toBe('EXPIRY_FORMAT');
});

test.each([
  ['290100', '281231', 'EXPIRY_DAY_REWRITTEN'],
  ['291200', '291130', 'EXPIRY_DAY_REWRITTEN'],
  ['290115', '290015', 'EXPIRY_SHIFTED'],
  ['291215', '300115', 'EXPIRY_SHIFTED'],
  ['290305', '2935', 'EXPIRY_FORMAT'],
  ['290131', '290303', 'EXPIRY_SHIFTED'],
  ['291231', '301231', 'EXPIRY_SHIFTED'],
])('the date %s sent as %s is %s', (held, expiryDate, cause) => {
  expect(causesOf({ expiryDate }, [{ ...LABEL, expiryDate: held }])).toBe(cause);
});

test('a pack is found although all its symbols were replaced', () => {
  const label = { ...LABEL, serialNumber: 'BP4-o43sd<BG&0Fy/j"3' };
  expect(causesOf({ serialNumber: 'BP4_o43sd_BG_0Fy_j_3' }, [label])).toBe('VALUE_DIFFERS');
});

test('a value without a known cause is shown beside the label', () => {
  expect(diagnose({ expiryDate: '271231' }).message).toContain('sent "271231", the pack holds "291100"');
});

test.each([{}, { serialNumber: '00Yk' }, { serialNumber: '00Ab3C-D5' }, { serialNumber: '' }])(
  '%j gets no diagnosis',
  (changes) => {
    expect(diagnose(changes)).toBeUndefined();
  },
);

test('a value that fits two packs equally gets no diagnosis', () => {
  expect(diagnose({ serialNumber: '00Yk7Z-O' }, [LABEL, { ...LABEL, serialNumber: '00Yk7Z-OX' }])).toBeUndefined();
});

test.each(KEYBOARD_NAMES)('a US scanner on a computer with %s is recognised and named', (computer) => {
  const label = { ...SECOND, serialNumber: 'y0Wq1=a"e:A;m<Z7-o/_' };
  const fields = ['productCode', 'batchId', 'expiryDate', 'serialNumber'];
  const typed = Object.fromEntries(fields.map((field) => [field, retype(label[field], 'US', computer)]));
  if (fields.every((field) => typed[field] === label[field])) return expect(diagnose(typed, [label])).toBeUndefined();
  expect(causesOf(typed, [label])).toBe('KEYBOARD_LAYOUT');
  expect(diagnose(typed, [label]).message).toContain(productNameOf(computer));
});

test('the layout of the supplier’s country is named first', () => {
  const named = (...countries) => diagnose({ serialNumber: "A7k;b/Zq55x-Ty'3" }, [SECOND], countries).message;
  expect(named('pt')).toMatch(/scanner is set to US, the computer to Portuguese\..*Italian, Spanish/);
  expect(named('be', 'es', 'it')).toMatch(/the computer to Spanish\..* fit too: Italian, /);
});

test('only the characters that differ are marked', () => {
  const marked = (serialNumber) => {
    const [{ sent, held }] = diagnose({ serialNumber }).values;
    return [sent, held].map((pieces) => pieces.map(({ text, differs }) => (differs ? `(${text})` : text)).join(''));
  };
  expect(marked('00Zk7YßO4')).toEqual(['00(Z)k7(Yß)O4', '00(Y)k7(Z-)O4']);
  expect(marked('00k7Z-O4')).toEqual(['00k7Z-O4', '00(Y)k7Z-O4']);
  expect(marked(']d2Yk7Z-O4\r')).toEqual(['(]d2)Yk7Z-O4(CR, ASCII 13)', '(00)Yk7Z-O4']);
});
