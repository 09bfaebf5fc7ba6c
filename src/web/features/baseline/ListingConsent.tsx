import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import { certificateRoutes } from '../../../contract/certificates.ts';
import { useAction } from '../../api/queries.ts';
import { useMay } from '../../api/use-profile.ts';
import { ErrorNotice } from '../../ui/tones.tsx';

export function ListingConsent({ id, listed, label }: { id: string; listed: boolean; label: string }): ReactNode {
  const { mutate, error, isPending, variables } = useAction(certificateRoutes.setListed);
  return (
    <>
      <ErrorNotice error={error} />
      <Checkbox
        label={label}
        disabled={!useMay(certificateRoutes.setListed)}
        checked={isPending ? variables.body.listed : listed}
        onChange={({ target }) => mutate({ params: { id }, body: { listed: target.checked } })}
      />
    </>
  );
}
