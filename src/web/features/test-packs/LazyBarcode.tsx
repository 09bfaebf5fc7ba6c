import { Center } from '@mantine/core';
import { lazy, type ReactNode, Suspense } from 'react';
import type { Label } from '../../../domain/label.ts';
import { Loading } from '../../ui/Loaded.tsx';

const Barcode = lazy(() => import('./Barcode.tsx'));

/** The encoder is large, so it loads only when the first barcode is shown. */
export function LazyBarcode({ pack }: { pack: Label }): ReactNode {
  return (
    <Suspense
      fallback={
        <Center w={220} h={220}>
          <Loading />
        </Center>
      }
    >
      <Barcode pack={pack} />
    </Suspense>
  );
}
