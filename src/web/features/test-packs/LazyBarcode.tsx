import { Center } from '@mantine/core';
import { lazy, type ReactNode, Suspense } from 'react';
import { type Label, partsOf, scanOf } from '../../../domain/label.ts';
import { Loading } from '../../ui/Loaded.tsx';
import { CODE_SIZE } from '../../ui/ScannableCode.tsx';

const Barcode = lazy(() => import('./Barcode.tsx'));

const LARGE_CODE_SIZE = 300;

interface Props {
  /** The characters that a scanner gives for the code. */
  scan: string;
  alt: string;
  large?: boolean;
}

/** The encoder is large, so it loads only when the first barcode is shown. */
export function ScanBarcode({ large, ...code }: Props): ReactNode {
  const size = large ? LARGE_CODE_SIZE : CODE_SIZE;
  return (
    <Suspense
      fallback={
        <Center w={size} h={size} maw="100%">
          <Loading />
        </Center>
      }
    >
      <Barcode {...code} size={size} />
    </Suspense>
  );
}

export function LazyBarcode({ pack, large }: { pack: Label; large?: boolean }): ReactNode {
  const scan = scanOf(pack.scheme, partsOf(pack));
  return <ScanBarcode scan={scan} alt={`DataMatrix code of pack ${pack.serialNumber}`} large={large} />;
}
