import { expect, test } from 'vitest';
import { habits } from './summarise.ts';

const NOW = new Date('2027-03-15T12:00:00Z');

function warningsAfterThreeTries(code: string): string[] {
  const call = { at: NOW, returnCode: `NMVS_${code}`, outcome: 'REFUSED', request: 'the same', nmvsTrxId: 'id' };
  return habits(Array(3).fill(call), NOW).map(({ habit }) => habit);
}

test('a retry after a technical failure gets no warning, but a retry of a faulty request does', () => {
  expect(['FE_TX_02', 'ERROR', 'TE_TX_03', 'TE_REQ_04', 'TI_TO_01'].flatMap(warningsAfterThreeTries)).toEqual([]);
  for (const code of ['TE_XM_02', 'NC_PC_02'])
    expect(warningsAfterThreeTries(code)).toEqual(['REFUSED_REQUEST_REPEATED']);
});
