import type { ReactNode } from 'react';
import { Notice } from '../../ui/tones.tsx';
import type { StatusItem } from './statuses.tsx';

/** Shows the reviewer's message while a baseline is denied or revoked. */
export function RefusalNotice({
  item: { certificationStatus, revoked, submissions },
}: {
  item: StatusItem;
}): ReactNode {
  const refusal = revoked ? 'The certificate was revoked' : 'The submission was denied';
  return (
    certificationStatus === 'CERTIFICATION_DENIED' && (
      <Notice tone="warn" title={`${refusal}. Fix this and submit again`}>
        {submissions[0]?.decisions.at(-1)?.message}
      </Notice>
    )
  );
}
