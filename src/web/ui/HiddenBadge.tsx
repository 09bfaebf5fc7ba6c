import { IconEyeOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Status } from './tones.tsx';

/** Stands for the answer or the state of a pack that is still secret. */
export function HiddenBadge(): ReactNode {
  return (
    <Status tone="idle" icon={IconEyeOff}>
      Hidden
    </Status>
  );
}
