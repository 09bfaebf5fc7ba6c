import type { ReactNode } from 'react';
import type { ProtocolDraft } from '../../../contract/baseline.ts';
import { formatDate } from '../../../domain/time.ts';
import { Notice } from '../../ui/tones.tsx';

export function CarriedOverNotice({ draft: { carriedFrom } }: { draft: ProtocolDraft }): ReactNode {
  if (carriedFrom.length === 0) return null;
  const origins = carriedFrom.map(
    ({ productVersion, countryName, submittedAt }) =>
      `for version ${productVersion} in ${countryName} on ${formatDate(submittedAt)}`,
  );
  return (
    <Notice tone="info">
      This form started with text that you submitted {origins.join(', and ')}. Check that it is still true. “Reset this
      section” and “Reset all” remove it.
    </Notice>
  );
}
