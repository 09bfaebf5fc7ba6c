import type { ReactNode } from 'react';
import type { PackState, Reason } from '../../domain/operations.ts';
import { HIDDEN, type Hidden } from '../../domain/return-code-names.ts';
import { HiddenBadge } from './HiddenBadge.tsx';
import { Status } from './tones.tsx';

export function PackStateBadge({ state, reason }: { state: PackState | Hidden; reason?: Reason | null }): ReactNode {
  if (state === HIDDEN) return <HiddenBadge />;
  if (state === 'ACTIVE') return <Status tone="good">Active</Status>;
  return state === 'UNKNOWN' ? (
    <Status tone="warn">Unknown</Status>
  ) : (
    <Status tone="idle">Inactive: {reason?.toLowerCase()}</Status>
  );
}
