// Decides what the person at the counter sees after a verify.

export const COUNTER_TEXTS = {
  OK: 'OK to supply.',
  INACTIVE: 'Do not supply. The pack has been decommissioned.',
  EXPIRED: 'Do not supply. The pack has expired.',
  RECALLED: 'Do not supply. The batch has been recalled.',
  WITHDRAWN: 'Do not supply. The product has been withdrawn.',
  UNKNOWN: 'Do not supply. The system does not know this pack.',
  NO_ANSWER: 'Not verified. The system gave no answer about this pack.',
};

/** A technical code says nothing about the pack, whatever state comes with it. */
export const isTechnical = (code) => /^NMVS_(TE_|TI_|FI_|ERROR$)/.test(code);

/**
 * Only one answer gives OK. NMVS_SUCCESS alone is not enough, because verifying a recalled pack succeeds too.
 * A code, a state or a reason that this function does not know can therefore never give OK.
 */
export function showAtCounter({ code, state, reasons = [], alertId }) {
  if (code === 'NMVS_SUCCESS' && state === 'ACTIVE' && !alertId) return { shown: 'OK' };
  if (isTechnical(code)) return { shown: 'NO_ANSWER', alertId };
  if (state === 'INACTIVE') {
    const ofBatchOrProduct = ['RECALLED', 'WITHDRAWN', 'EXPIRED'].find((reason) => reasons.includes(reason));
    return { shown: ofBatchOrProduct ?? 'INACTIVE', alertId };
  }
  // The pharmacist needs the alert's id to follow it up.
  return { shown: state === 'UNKNOWN' || alertId ? 'UNKNOWN' : 'NO_ANSWER', alertId };
}
