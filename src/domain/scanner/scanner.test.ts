import { expect, test } from 'vitest';
import { KEYBOARD_NAMES, retype } from '../../../bench/generate-faults.ts';
import { judgeScans } from './judge-scans.ts';
import { CHECK_CODES, readScans, showControls } from './read-scan.ts';

const CODES = CHECK_CODES.slice(0, 3).map(({ parts }) => parts.join('\u001d'));
const judge = (scanner) =>
  Object.fromEntries(
    judgeScans(CODES.map((code) => readScans(scanner(code))[0])).map((verdict) => [verdict.topic, verdict]),
  );
const faults = (scanner) => Object.values(judge(scanner)).flatMap(({ topic, tone }) => (tone === 'good' ? [] : topic));
const NAMES = { us: 'US', gb: 'UK', de: 'German QWERTZ', fr: 'French AZERTY', be: 'Belgian AZERTY' };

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

test('every mismatch of two layouts is noticed, and both are named', () => {
  for (const scanner of KEYBOARD_NAMES) {
    for (const computer of KEYBOARD_NAMES.filter((name) => name !== scanner)) {
      const verdict = judge((code) => retype(code, scanner, computer))['Keyboard layout'];
      expect(verdict.tone).toBe('bad');
      expect(verdict.finding).toContain(NAMES[scanner]);
      expect(verdict.finding).toContain(NAMES[computer]);
    }
  }
});

test('each of the other faults is recognised separately', () => {
  const invert = (code) => code.replace(/[a-z]/gi, (c) => (c < 'a' ? c.toLowerCase() : c.toUpperCase()));
  expect(judge(invert)['Capital and small letters'].finding).toContain('Caps Lock');
  expect(faults((code) => code.toUpperCase())).toEqual(['Capital and small letters']);
  expect(judge((code) => code.replace('\u001d', '')).Separator.tone).toBe('bad');
  expect(judge((code) => code.replace('\u001d', '~')).Separator.finding).toContain('as ~');
  expect(faults((code) => `${code}\t`)).toEqual(['After the code']);
  const mixed = (code) => invert(retype(`]d2${code}`, 'us', 'de'));
  expect(faults(mixed)).toEqual(['Capital and small letters', 'Keyboard layout', 'Before the code']);
  expect(judge(mixed)['Before the code'].remedy).toContain('AIM ID');
});

test('other text is not accepted as a code', () => {
  for (const text of ['', CODES[0].slice(0, -1), '0'.repeat(100_000), `${'12 '.repeat(300)}x`])
    expect(readScans(text)).toEqual([]);
});

test('a pasted log of all three codes gives three scans', () => {
  expect(readScans(CODES.map((code) => `${code}\r\n`).join(''))).toMatchObject(
    [0, 1, 2].map((code) => ({ code, after: '\r\n' })),
  );
});
