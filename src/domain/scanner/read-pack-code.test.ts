import { expect, test } from 'vitest';
import { seededRandom } from '../../../bench/generate-faults.ts';
import { retype } from '../../../tests/support/windows-keyboards.ts';
import { LABEL_FORMS } from '../checks/label-forms.ts';
import { readScans } from './read-scan.ts';

const read = (text) => readScans(text)[0];
const valuesOf = (text) => read(text).fields.map(({ identifier, value }) => `${identifier}=${value}`);
const problemsOf = (text) => read(text).fields.flatMap(({ problem }) => problem ?? []);

test('every form of label gives its four values, with or without a scanner’s prefix and suffix', () => {
  const issuer = { random: seededRandom(3).below, now: new Date('2027-03-15') };
  for (const form of LABEL_FORMS) {
    const { batch, serialNumber, scan } = form.issue(issuer);
    for (const text of [scan, `]d2${scan}\r\n`]) {
      expect(read(text)).toMatchObject({ kind: 'pack', scheme: batch.scheme, missing: [] });
      expect(read(text).fields.map(({ value }) => value)).toEqual(
        expect.arrayContaining([batch.productCode, batch.batchId, batch.expiryDate, serialNumber]),
      );
      expect(problemsOf(text)).toEqual([]);
    }
  }
});

test('a code is also read as it is printed, and without its frame', () => {
  expect(valuesOf('(01)09521234543213(17)291100(10)Lot7Ay(21)A7k').join(' ')).toBe(
    '01=09521234543213 17=291100 10=Lot7Ay 21=A7k',
  );
  expect(valuesOf('9N110375286414<GS>SA7k<GS>1TLOT7<GS>D291100').join(' ')).toBe(
    '9N=110375286414 S=A7k 1T=LOT7 D=291100',
  );
});

test('a wrong check digit, a wrong date and a missing separator are named', () => {
  expect(problemsOf('010952123454321017291340')).toEqual([
    expect.stringMatching(/check digit/),
    expect.stringMatching(/not a date/),
  ]);
  const joined = '01095212345432131729110010Lot7Ay21A7kbZq55xTy3Ab';
  expect(problemsOf(joined)).toEqual([expect.stringMatching(/separator/)]);
  expect(read(joined).missing).toEqual(['serial number']);
});

const PACK = '010415012345678221A7k\u001d10LOT7\u001d17291100';
const VALUES = ['01=04150123456782', '21=A7k', '10=LOT7', '17=291100'];

test.each([']Q3', ']δ2', '~', ' ', '<F9>', 'SCANNER01:'])('a code is read after the prefix "%s"', (prefix) => {
  expect(valuesOf(prefix + PACK)).toEqual(VALUES);
});

test.each(['~', '↔', '\t', '<F8>'])('a code is read with "%s" as its separator, which is named', (substitute) => {
  expect(valuesOf(PACK.replaceAll('\u001d', substitute))).toEqual(VALUES);
  expect(read(PACK.replaceAll('\u001d', substitute)).substitute).toBe(substitute);
  expect(read(`9N110375286414~SA7k~1TLOT7~D291100`.replaceAll('~', substitute)).missing).toEqual([]);
});

test('a code of digits only is not taken for hexadecimal', () => {
  expect(read(`17291100010415012345678211260101201221${'1234567890'.repeat(2)}00`).kind).toBe('pack');
});

test('a layout that changes the digits of a pack’s code is named', () => {
  const computers = (text) => read(text).layouts.map(({ computer }) => computer.name);
  expect(computers(retype(PACK, 'US', 'French'))).toContain('French AZERTY');
  expect(computers(retype(PACK, 'US', 'Czech'))).toContain('Czech');
  expect(computers('5412345678908')).toEqual([]);
});
