import { expect, test } from 'vitest';
import { KEYBOARD_NAMES, productNameOf, retype } from '../../../tests/support/windows-keyboards.ts';
import { CHECK_CODES } from './check-codes.ts';
import { showControls } from './control-characters.ts';
import { judgeScans } from './judge-scans.ts';
import { readScans } from './read-scan.ts';
import { NO_RESULTS, withArrival } from './scan-results.ts';

const CODES = CHECK_CODES.slice(0, 3).map(({ parts }) => parts.join('\u001d'));
const resultsOf = (...texts) => texts.flatMap((text) => readScans(text)).reduce(withArrival, NO_RESULTS);
const verdicts = (...texts) =>
  Object.fromEntries(judgeScans(resultsOf(...texts)).map((verdict) => [verdict.topic, verdict]));
const judge = (scanner) => verdicts(...CODES.map(scanner));
const faults = (scanner) => Object.values(judge(scanner)).flatMap(({ topic, tone }) => (tone === 'good' ? [] : topic));

test('the codes contain every character that is allowed in a batch or serial number', () => {
  const allowed = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index)).filter(
    (c) => !'#$@[\\]^`{|}~'.includes(c),
  );
  expect(allowed.filter((character) => !CODES.join().includes(character))).toEqual([]);
});

test('a scanner that is set up correctly gets no warning, in any notation of its output', () => {
  const hex = (code) => Buffer.from(code).toString('hex').replace(/../g, '$& ');
  for (const write of [String, showControls, hex, (code) => code.replace('\u001d', '<GS>').replace('\r', '[CR]')])
    expect(faults((code) => write(`${code}\r`))).toEqual([]);
});

test('a US scanner is noticed on every computer that types its codes differently, and the layout is named', () => {
  for (const computer of KEYBOARD_NAMES) {
    const type = (code) => retype(code, 'US', computer);
    const isRight = CODES.every((code) => type(code) === code);
    expect(faults(type), computer).toEqual(isRight ? [] : ['Keyboard layout']);
    if (!isRight) expect(judge(type)['Keyboard layout'].finding).toContain(productNameOf(computer));
  }
});

test('a scanner with a national layout is named too', () => {
  expect(judge((code) => retype(code, 'French', 'German'))['Keyboard layout'].finding).toContain(
    'scanner is set to French AZERTY, the computer to German QWERTZ',
  );
});

test('the layout is not called good while a code is missing, damaged or not recognised', () => {
  const layout = (...texts) => verdicts(...texts)['Keyboard layout'];
  const [first, second, third] = CODES;
  expect(layout(first, second)).toMatchObject({ tone: 'idle', finding: expect.stringContaining('code 3') });
  expect(layout(first, second, third.replace('%&', '¤¤'))).toMatchObject({ tone: 'bad', codes: [2] });
  expect(layout(first.replace('fg', ''), second, third)).toMatchObject({ tone: 'bad', codes: [0] });
  expect(layout(...CODES, 'ᚠᚢᚦ').tone).toBe('idle');
  expect(layout(first.replace('fg', ''), ...CODES).tone).toBe('good');
});

test('it names the code that showed a fault, and the codes to scan again after the setting has changed', () => {
  const spanish = CODES.map((code) => retype(code, 'US', 'Spanish'));
  expect(verdicts(...spanish)['Keyboard layout'].codes).toEqual([2]);
  expect(resultsOf(...spanish, CODES[2])).toMatchObject({ scans: [{ code: 2 }], outdated: [0, 1] });
  expect(resultsOf(...spanish, CODES[2], CODES[0]).outdated).toEqual([1]);
});

test('a second scan is not a suffix', () => {
  const pack = '01095212345432131729110010Lot7Ay\u001d2100Yk7Z-O4';
  for (const between of ['', '\r', '\t']) {
    expect(readScans(CODES[0] + between + CODES[1])).toMatchObject([
      { code: 0, after: between },
      { code: 1, before: '' },
    ]);
    expect(readScans(CODES[1] + between + CODES[1])).toMatchObject([{ after: between }, { after: '' }]);
    expect(readScans(CODES[0] + between + pack)).toMatchObject([{ code: 0, after: between }, { kind: 'pack' }]);
  }
  expect(readScans(`${pack}\r]d2${CODES[0]}`)).toMatchObject([{ kind: 'pack' }, { before: ']d2' }]);
});

test('a long prefix or suffix is not taken for another scan', () => {
  expect(faults((code) => `SCANNER01:${code}\r`)).toEqual(['Before the code']);
  expect(faults((code) => `${code}#ENDOFSCAN\r`)).toEqual(['After the code']);
  expect(readScans(`${CODES[0]}5412345678908\r`)).toMatchObject([{ after: '' }, { kind: 'unknown' }]);
  expect(readScans(`\u0002${CODES[0]}\u0003`.repeat(2))).toMatchObject(
    Array(2).fill({ before: '\u0002', after: '\u0003' }),
  );
});

test('a part of a check code is a damaged scan, and not a pack', () => {
  for (const part of [CODES[0].slice(0, 40), CODES[0].slice(8)]) {
    expect(readScans(part)).toMatchObject([{ kind: 'damaged', code: 0 }]);
    expect(verdicts(...CODES, part)['Keyboard layout'].tone).toBe('bad');
  }
});

test('each of the other faults is recognised separately', () => {
  const invert = (code) => code.replace(/[a-z]/gi, (c) => (c < 'a' ? c.toLowerCase() : c.toUpperCase()));
  expect(judge(invert)['Capital and small letters'].finding).toContain('Caps Lock');
  expect(faults((code) => code.toUpperCase())).toEqual(['Capital and small letters']);
  expect(judge((code) => code.replace('\u001d', '')).Separator.tone).toBe('bad');
  expect(judge((code) => code.replace('\u001d', '~')).Separator.finding).toContain('as ~');
  expect(faults((code) => `${code}\t`)).toEqual(['After the code']);
  const mixed = (code) => invert(retype(`]d2${code}`, 'US', 'German'));
  expect(faults(mixed)).toEqual(['Capital and small letters', 'Keyboard layout', 'Before the code']);
  expect(judge(mixed)['Before the code'].remedy).toContain('AIM ID');
});

test('other text is not accepted as a code', () => {
  expect(readScans('')).toEqual([]);
  for (const text of ['5412345678908', '0'.repeat(100_000), `${'12 '.repeat(300)}x`])
    expect(readScans(text)).toMatchObject([{ kind: 'unknown' }]);
});

test('a pasted log of all three codes gives three scans', () => {
  expect(readScans(CODES.map((code) => `${code}\r\n`).join(''))).toMatchObject(
    [0, 1, 2].map((code) => ({ code, after: '\r\n' })),
  );
});
