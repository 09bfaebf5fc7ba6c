import { IconMessageQuestion } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { formatDate } from '../../../domain/time.ts';
import { Status } from '../../ui/tones.tsx';

export function WaitingBadge({ askedAt }: { askedAt: string | null }): ReactNode {
  return (
    askedAt && (
      <Status tone="info" icon={IconMessageQuestion}>
        Asked on {formatDate(askedAt)}
      </Status>
    )
  );
}
