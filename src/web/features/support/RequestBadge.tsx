import type { ReactNode } from 'react';
import { REQUEST_STATUS_LABELS, type RequestStatus } from '../../../contract/support.ts';
import { Status } from '../../ui/tones.tsx';

const TONES = { OPEN: 'warn', ANSWERED: 'info', CLOSED: 'good' } as const;

export const RequestBadge = ({ status }: { status: RequestStatus }): ReactNode => (
  <Status tone={TONES[status]}>{REQUEST_STATUS_LABELS[status]}</Status>
);
