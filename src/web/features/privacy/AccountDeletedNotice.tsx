import type { ReactNode } from 'react';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';

export function AccountDeletedNotice(): ReactNode {
  const [{ account }] = useSearchParams();
  if (account === 'withdrawn')
    return (
      <Notice tone="good" title="Your registration has been withdrawn">
        A colleague can now invite your address.
      </Notice>
    );
  return (
    account === 'deleted' && (
      <Notice tone="good" title="Your account has been deleted">
        You will get a confirmation by mail.
      </Notice>
    )
  );
}
