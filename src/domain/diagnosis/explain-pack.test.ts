import { expect, test } from 'vitest';
import { KEYBOARD_NAMES, retype } from '../../../bench/generate-faults.ts';
import { explainPack } from './explain-pack.ts';
import { presentDiagnosis } from './present.ts';
import { shapeOf } from './shape.ts';

const LABEL = {
  scheme: 'GTIN',
  productCode: '09521234543213',
  batchId: 'Lot7Ay',
  expiryDate: '291100',
  serialNumber: '00Yk7Z-O4',
};
const diagnose = (changes, labels = [LABEL]) =>
  presentDiagnosis(explainPack({ ...LABEL, ...changes }, labels)?.findings ?? []);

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
])('%j is %s', (changes, causes) => {
  expect(
    diagnose(changes)
      ?.faults.map(({ cause }) => cause)
      .join(' '),
  ).toBe(causes);
});

test.each([
  {},
  { serialNumber: '00Yk7Z-O5' },
  { serialNumber: 'X0Yk7Z-O4' },
  { serialNumber: '00Yk' },
  { expiryDate: '291117' },
  { serialNumber: '00YK7Z-O4', batchId: 'Other1' },
  { serialNumber: '00YK7Z-O4', productCode: '9521234543213', expiryDate: '291130' },
])('%j gets no diagnosis', (changes) => {
  expect(diagnose(changes)).toBeUndefined();
});

test('a value that fits two packs equally gets no diagnosis', () => {
  expect(diagnose({ serialNumber: '00Yk7Z-O' }, [LABEL, { ...LABEL, serialNumber: '00Yk7Z-OX' }])).toBeUndefined();
});

test('every pair of layouts is recognised for all allowed characters, and no character changes its shape', () => {
  const allowed = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index))
    .join('')
    .replace(/[#$@[\\\]^`{|}~]/g, '');
  for (const scanner of KEYBOARD_NAMES) {
    for (const computer of KEYBOARD_NAMES.filter((name) => name !== scanner)) {
      const typed = retype(allowed, scanner, computer);
      expect(
        diagnose({ serialNumber: typed }, [{ ...LABEL, serialNumber: allowed }])?.cause,
        `${scanner} ${computer}`,
      ).toBe('KEYBOARD_LAYOUT');
      expect(Array.from(typed, shapeOf)).toEqual(Array.from(allowed, shapeOf));
    }
  }
});

test('only the characters that differ are marked', () => {
  const marked = (serialNumber) => {
    const [{ sent, held }] = diagnose({ serialNumber }).values;
    return [sent, held].map((pieces) => pieces.map(({ text, differs }) => (differs ? `(${text})` : text)).join(''));
  };
  expect(marked('00Zk7YßO4')).toEqual(['00(Z)k7(Yß)O4', '00(Y)k7(Z-)O4']);
  expect(marked(']d2Yk7Z-O4\r')).toEqual(['(]d2)Yk7Z-O4(CR, ASCII 13)', '(00)Yk7Z-O4']);
});
