import { expect, test } from 'vitest';
import { retype } from '../../../tests/support/windows-keyboards.ts';
import { CHECK_CODES } from './check-codes.ts';
import { showControls } from './control-characters.ts';
import { judgeScans } from './judge-scans.ts';
import { readScans } from './read-scan.ts';

const [GS, RS, EOT] = ['\u001d', '\u001e', '\u0004'];
const FIELDS = CHECK_CODES[3].parts.join(GS);
const CODE = `[)>${RS}06${GS}${FIELDS}${RS}${EOT}`;
const FRAME = 'Frame of a PPN code';

function faults(text) {
  const scans = readScans(text);
  expect(scans).toMatchObject([{ code: 3 }]);
  const wrong = judgeScans({ scans }).filter(({ tone }) => tone === 'warn' || tone === 'bad');
  return Object.fromEntries(wrong.map(({ topic, tone, finding }) => [topic, `${tone}: ${finding}`]));
}
const written = (separator, record, end) => CODE.replaceAll(GS, separator).replaceAll(RS, record).replace(EOT, end);

test('a whole PPN code gets no warning, in any notation', () => {
  const hex = Buffer.from(CODE).toString('hex').replace(/../g, '$& ');
  for (const text of [CODE, `${CODE}\r\n`, showControls(CODE), hex, written('<GS>', '<RS>', '<EOT>')])
    expect(faults(text)).toEqual({});
});

test.each([
  [`${written(GS, '', '')}\r`, { [FRAME]: /^warn: .*30\) is missing.*4\) is missing/ }],
  [written(GS, RS, ''), { [FRAME]: /^warn: The end mark \(ASCII 4\) is missing.$/ }],
  [written(GS, '', EOT), { [FRAME]: /^warn: The record separator \(ASCII 30\) is missing.$/ }],
  [written('', '', ''), { Separator: /^bad/, [FRAME]: /^warn/ }],
  [`${written('↔', '▲', '♦')}\r`, { Separator: /as ↔/, [FRAME]: /as ▲.*as ♦/ }],
  [written('<F8>', '<F9>', ''), { Separator: /as <F8>/, [FRAME]: /as <F9>.*is missing/ }],
  [CODE.replace(`${GS}D`, 'D'), { Separator: /^bad/ }],
  [FIELDS, { [FRAME]: /^bad: The header/ }],
  [`]d1${CODE}\t`, { 'Before the code': /adds \]d1 before.*type of barcode/, 'After the code': /a Tab/ }],
  [CODE.toLowerCase(), { 'Capital and small letters': /^bad/ }],
])('%j is recognised', (text, expected) => {
  const patterns = Object.entries(expected).map(([topic, pattern]) => [topic, expect.stringMatching(pattern)]);
  expect(faults(text)).toEqual(Object.fromEntries(patterns));
});

test('a wrong layout is not also reported as a fault of the frame', () => {
  for (const computer of ['German', 'French', 'Belgian French', 'Spanish', 'Italian', 'Czech', 'Bulgarian'])
    expect(Object.keys(faults(retype(CODE, 'US', computer))), computer).toEqual(['Keyboard layout']);
});
