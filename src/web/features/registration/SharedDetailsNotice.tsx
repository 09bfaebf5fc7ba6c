import type { ReactNode } from 'react';
import { Notice } from '../../ui/tones.tsx';

/** `countries` are the names of those that have not decided yet. */
export function SharedDetailsNotice({ countries }: { countries: string[] }): ReactNode {
  return (
    countries.length > 0 && (
      <Notice tone="info">
        Your application to {countries.join(' and ')} is still in review, and has the same company details. If you
        change them, its reviewers are told what has changed.
      </Notice>
    )
  );
}
