import { IconClock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { COUNTRY_STATUS_LABELS, type CountryStatus as StatusName } from '../../../contract/vocabulary.ts';
import { Status } from '../../ui/tones.tsx';

export function CountryStatus({ status }: { status: StatusName }): ReactNode {
  const label = COUNTRY_STATUS_LABELS[status];
  if (status.startsWith('PENDING'))
    return (
      <Status tone={status === 'PENDING_APPROVAL' ? 'warn' : 'idle'} icon={IconClock}>
        {label}
      </Status>
    );
  return <Status tone={status === 'ACCEPTED' ? 'good' : 'bad'}>{label}</Status>;
}
