import { useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { callLogRoutes } from '../../../contract/call-log.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { findOperation, type PackState, type Reason } from '../../../domain/operations.ts';
import type { Outcome } from '../../../domain/return-codes.ts';
import { TextLink } from '../../ui/links.tsx';
import { Status, type Tone } from '../../ui/tones.tsx';

export type LoggedCall = RouteAnswer<typeof callLogRoutes.one>;

export const OUTCOME_LABELS: Record<Outcome, string> = { SUCCESS: 'Success', ALERT: 'Alert', REFUSED: 'Refused' };
const OUTCOME_TONES: Record<Outcome, Tone> = { SUCCESS: 'good', ALERT: 'bad', REFUSED: 'warn' };

export function ReturnCode({ returnCode, outcome }: { returnCode: string; outcome: Outcome }): ReactNode {
  // Staff have no FAQ of their own to be sent to.
  const isExplained = useLocation().pathname.startsWith('/portal');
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

export function describeOperation(code: string): string {
  const operation = findOperation(code);
  if (!operation) return 'Unreadable request';
  return operation.form === 'ping' ? operation.title : `${code} ${operation.title}`;
}

export function PackStateBadge({ state, reason }: { state: PackState; reason?: Reason | null }): ReactNode {
  if (state === 'ACTIVE') return <Status tone="good">Active</Status>;
  return state === 'UNKNOWN' ? (
    <Status tone="warn">Unknown</Status>
  ) : (
    <Status tone="idle">Inactive: {reason?.toLowerCase()}</Status>
  );
}
