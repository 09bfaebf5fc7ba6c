import { expect, test } from 'vitest';
import { editableRequest, noteOnAddress, wholeRequest, whyNotSendable } from './logged-request.ts';

const logged = (inputData: string, businessProcessId = 'G110') =>
  ({ inputData, businessProcessId, returnCode: 'NMVS_SUCCESS' }) as const;

test('each masked secret becomes its own placeholder', () => {
  const xml = '<Password xmlns="urn:a">********</Password><t:NewPassword>********</t:NewPassword><Tan>********</Tan>';
  expect(wholeRequest(logged(xml))?.match(/YOUR[A-Z-]+/g)).toEqual(['YOUR-PASSWORD', 'YOUR-NEW-PASSWORD', 'YOUR-TAN']);
});

test('a request is indented, unless that would change a value or make it too long', () => {
  expect(editableRequest(logged('<a>\n<b>1</b>\n<c/>\n</a>'))).toBe('<a>\n  <b>1</b>\n  <c/>\n</a>');
  for (const xml of ['<a><b> </b></a>', '<a><b>1\n</b></a>', `<a><b>${'x'.repeat(499_985)}</b></a>`])
    expect(editableRequest(logged(xml))).toBe(xml);
});

test('the portal does not offer to send what it would always refuse', () => {
  expect(whyNotSendable(logged('<a/>'))).toBeUndefined();
  expect(whyNotSendable(logged('<a/>', 'G615'))).toMatch(/G615/);
  expect(whyNotSendable(logged('x'.repeat(500_001)))).toMatch(/too long/);
});

test('a call that went to the wrong address is pointed out, because sending it again will not', () => {
  const problems = [
    'G110Request was sent to /WS_SUPPORT_V1/SupportServiceV50. Allowed: /WS_SINGLE_TRANSACTIONS_V1/SinglePackServiceV50.',
    'G110Request is in the namespace "urn:a". Allowed at /WS_SINGLE_TRANSACTIONS_V1/SinglePackServiceV50: urn:b.',
    'Pack is in the namespace "urn:a". Allowed: urn:b.',
  ];
  expect(problems.map((problem) => Boolean(noteOnAddress({ problem })))).toEqual([true, true, false]);
});
