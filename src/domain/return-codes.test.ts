import { expect, test } from 'vitest';
import { codeIn, isAboutPack, NOTIFICATIONS, RETURN_CODE_NAMES, RETURN_CODES, raisesAlert } from './return-codes.ts';
import { FIELDS } from './soap/field-types.ts';

test('v4 has 95 codes, and v5 three more, each of which has a counterpart of the same meaning', () => {
  expect(new Set(FIELDS.returnCode.v4Values).size).toBe(95);
  const added = RETURN_CODE_NAMES.filter((code) => !FIELDS.returnCode.v4Values.includes(code));
  expect(added).toEqual(['NMVS_FE_LOT_17', 'NMVS_FE_LOT_18', 'NMVS_NC_PCK_31']);
  for (const code of added) {
    expect(RETURN_CODES[codeIn('v4', code)]).toBe(RETURN_CODES[code]);
    expect([codeIn('v5', code), raisesAlert(code)]).toEqual([code, false]);
  }
});

test('every text fits into an attribute as it is', () => {
  for (const text of [...Object.values(RETURN_CODES), ...Object.values(NOTIFICATIONS)]) {
    expect(text).toMatch(/^[A-Z][^&<"\n]{1,253}\.$/);
  }
});

test('an alert is always about a pack, and a refused login or an outage never is', () => {
  expect(RETURN_CODE_NAMES.filter(raisesAlert).every(isAboutPack)).toBe(true);
  expect(RETURN_CODE_NAMES.filter((code) => /_AU_|PKI|PMS|XM|REQ_01|TE_TX/.test(code)).some(isAboutPack)).toBe(false);
});
