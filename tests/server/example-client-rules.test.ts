import { expect, test } from 'vitest';
import { showAtCounter } from '../../examples/client/counter.mjs';
import { readAnswer } from '../../examples/client/messages.mjs';
import { readLabel } from '../../examples/client/read-label.mjs';

const [GS, RS, EOT] = ['\u001d', '\u001e', '\u0004'];
const LABEL = {
  scheme: 'GTIN',
  productCode: '09521234543213',
  expiryDate: '291100',
  batchId: 'A1721B',
  serialNumber: '0X10y(17)',
};
const FIELDS = ['0109521234543213', '17291100', `10A1721B${GS}`, `210X10y(17)${GS}`, '11260105', `714123456${GS}`];

const ordersOf = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((item, index) => ordersOf(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));

test('the example client reads GS1 fields in every order, with or without needless separators', () => {
  for (const fields of ordersOf(FIELDS))
    for (const scan of [
      fields.join(''),
      fields.join(GS),
      `]d2${fields.join('').replace(new RegExp(`${GS}$`), '')}\r\n`,
    ])
      expect(readLabel(scan)).toEqual(LABEL);
});

test('it reads a PPN label in every order', () => {
  for (const fields of ordersOf(['9N110375286414', 'SD1T9N', '1TS7', 'D291100', '16D20260105']))
    expect(readLabel(`[)>${RS}06${GS}${fields.join(GS)}${RS}${EOT}`)).toEqual({
      scheme: 'PPN',
      productCode: '110375286414',
      serialNumber: 'D1T9N',
      batchId: 'S7',
      expiryDate: '291100',
    });
});

test('it refuses a label that lost its separator, and does not guess', () => {
  expect(() => readLabel('01095212345432131729110010Lot721A7k')).toThrow('has no serialNumber');
});

test.each([
  ['OK', { code: 'NMVS_SUCCESS', state: 'ACTIVE' }],
  ['NO_ANSWER', { code: 'NMVS_SUCCESS' }],
  ['NO_ANSWER', { code: 'NMVS_SUCCESS', state: 'NEW_STATE' }],
  ['NO_ANSWER', { code: 'NMVS_NEW_01', state: 'ACTIVE' }],
  ['NO_ANSWER', { code: 'NMVS_TI_TO_01', state: 'UNKNOWN' }],
  ['NO_ANSWER', { code: 'LOST_REPLY' }],
  ['UNKNOWN', { code: 'NMVS_NEW_01', alertId: 'BE-123456' }],
  ['UNKNOWN', { code: 'NMVS_NC_PC_01', state: 'UNKNOWN' }],
  ['INACTIVE', { code: 'NMVS_SUCCESS', state: 'INACTIVE', reasons: ['NEW_REASON'] }],
  ['RECALLED', { code: 'NMVS_SUCCESS', state: 'INACTIVE', reasons: ['SUPPLIED', 'RECALLED'] }],
])('its counter shows %s for %j', (shown, answer) => {
  expect(showAtCounter(answer)).toEqual({ shown, alertId: answer.alertId });
});

test('it reads an answer with other prefixes, and with escaped values', () => {
  const pack = '<a:Pack a:sn="x&amp;lt;>" a:state="INACTIVE"><a:Reason>LOCKED</a:Reason></a:Pack>';
  expect(readAnswer(`<a:Packs>${pack}</a:Packs><a:ReturnCode a:desc="Fine" a:code="NMVS_SUCCESS"/>`)).toMatchObject({
    code: 'NMVS_SUCCESS',
    packs: [{ serialNumber: 'x&lt;>', state: 'INACTIVE', reasons: ['LOCKED'] }],
  });
});
