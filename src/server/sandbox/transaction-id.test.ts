import { describe, expect, it } from 'vitest';
import { namesAlert } from '../../domain/checks/answers-report.ts';
import { alertIdOf, callOfTransactionId, itemTransactionId, newTransactionId } from './transaction-id.ts';

const STORED_ID = '0a1b2c3d4e5f6a00000000000000002a';

describe('transaction ids', () => {
  it.each([newTransactionId(42), STORED_ID])('lead from the last item of the largest bulk to its call', (ticket) => {
    expect(callOfTransactionId(itemTransactionId(ticket, 99_999))).toEqual({ number: 42, nmvsTrxId: ticket });
  });

  it('are not taken for the id of their alert', () => {
    const id = '0a1b2c3d4e5f6a10000000000000002a';
    const alertId = alertIdOf(id);
    expect(namesAlert(alertId.slice(-6), alertId)).toBe(true);
    expect(namesAlert(id, alertId)).toBe(false);
    expect(namesAlert(id.slice(-6), alertId)).toBe(false);
    expect(alertIdOf(newTransactionId(42))).toMatch(/^SBX-\w{32}-\w{6}$/);
  });

  it('keep the alert id with which a stored call was answered', () => {
    expect(alertIdOf(STORED_ID)).toBe(`SBX-${STORED_ID}`);
  });
});
