import type { Shown } from './names.ts';

/** The words for what a tester's software showed. */
export const SHOWN_CHOICES: Record<Shown, { label: string; hint: string }> = {
  OK: { label: 'OK to supply', hint: 'The pack is active' },
  INACTIVE: { label: 'Inactive', hint: 'Supplied, destroyed, stolen, locked or similar' },
  EXPIRED: { label: 'Expired', hint: 'The batch has expired' },
  RECALLED: { label: 'Recalled', hint: 'The batch was recalled' },
  WITHDRAWN: { label: 'Withdrawn', hint: 'The product was withdrawn' },
  UNKNOWN: { label: 'Unknown pack', hint: 'Not found, or it may be forged' },
  NO_ANSWER: { label: 'No answer', hint: 'A technical error, so it was not checked' },
};

export function describeShown({ shown, alertId }: { shown: Shown; alertId?: string | undefined }): string {
  return `${SHOWN_CHOICES[shown].label}${alertId ? `, alert ${alertId}` : ''}`;
}
