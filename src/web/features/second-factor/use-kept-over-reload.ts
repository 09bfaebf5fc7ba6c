import { type HistoryState, useLocation, useRouter } from '@tanstack/react-router';
import type { Enrolment } from '../../../contract/second-factor.ts';

interface Kept {
  /** The QR code that is on the screen. */
  setup?: { enrolment: Enrolment; endsAt: number };
  isInvitationUsed?: boolean;
}

/** The values are kept in the tab's history entry, so they survive a reload, and other tabs cannot read them. */
export function useKeptOverReload(): [Kept, (changes: Kept) => void] {
  const { history } = useRouter();
  const kept = useLocation().state as HistoryState & Kept;
  function keep(changes: Kept): void {
    const { href, state } = history.location;
    history.replace(href, { ...state, ...changes }, { ignoreBlocker: true });
  }
  return [kept, keep];
}
