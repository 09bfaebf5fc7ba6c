import { IconClock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { type baselineRoutes, SHOWN_STATUS_LABELS, type ShownStatus, shownStatus } from '../../../contract/baseline.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import type { CertificationStatus } from '../../../contract/vocabulary.ts';
import { Status, type Tone } from '../../ui/tones.tsx';

export type StatusItem = RouteAnswer<typeof baselineRoutes.one>;
export type Submission = StatusItem['submissions'][number];

const STATUS_TONES: Record<ShownStatus, Tone> = {
  IN_PROGRESS: 'idle',
  CERTIFICATION_REQUESTED: 'warn',
  CERTIFIED: 'good',
  CERTIFICATION_DENIED: 'bad',
  REVOKED: 'bad',
};

export function CertificationBadge(baseline: { status: CertificationStatus; revoked: boolean }): ReactNode {
  const status = shownStatus(baseline);
  return (
    <Status tone={STATUS_TONES[status]} icon={status === 'CERTIFICATION_REQUESTED' ? IconClock : undefined}>
      {SHOWN_STATUS_LABELS[status]}
    </Status>
  );
}

export function packsCanChange({ certificationStatus: status }: StatusItem): boolean {
  return status !== 'CERTIFICATION_REQUESTED' && status !== 'CERTIFIED';
}

export const OUTCOME_LABELS = { CERTIFIED: 'Certified', DENIED: 'Denied', REVOKED: 'Revoked' };
