import { useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { HIDDEN, type LoggedOutcome, type Outcome } from '../../../domain/return-codes.ts';
import { HiddenBadge } from '../../ui/HiddenBadge.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Status, type Tone } from '../../ui/tones.tsx';

export const OUTCOME_LABELS: Record<LoggedOutcome, string> = {
  SUCCESS: 'Success',
  ALERT: 'Alert',
  REFUSED: 'Refused',
  HIDDEN: 'Hidden',
};
const OUTCOME_TONES: Record<Outcome, Tone> = { SUCCESS: 'good', ALERT: 'bad', REFUSED: 'warn' };

export function ReturnCode({ returnCode, outcome }: { returnCode: string; outcome: LoggedOutcome }): ReactNode {
  // Only suppliers get a link, because staff cannot open the portal's FAQ page.
  const isExplained = useLocation().pathname.startsWith('/portal');
  if (outcome === HIDDEN) return <HiddenBadge />;
  const code = <code>{returnCode}</code>;
  return (
    <Status tone={OUTCOME_TONES[outcome]}>
      {isExplained ? (
        <TextLink to="/portal/faq" search={{ question: returnCode }} inheritColour>
          {code}
        </TextLink>
      ) : (
        code
      )}
    </Status>
  );
}
