import { datamatrix, drawingSVG } from 'bwip-js/browser';
import { type ReactNode, useMemo } from 'react';
import { dataMatrixOptions, type Label, partsOf } from '../../../domain/label.ts';
import { ScannableCode } from '../../ui/ScannableCode.tsx';

export default function Barcode({ pack }: { pack: Label }): ReactNode {
  const svg = useMemo(() => datamatrix(dataMatrixOptions(pack.scheme, partsOf(pack)), drawingSVG()), [pack]);
  return <ScannableCode svg={svg} alt={`DataMatrix code of pack ${pack.serialNumber}`} />;
}
