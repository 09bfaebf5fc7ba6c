import { datamatrix, drawingSVG } from 'bwip-js/browser';
import { type ReactNode, useMemo } from 'react';
import { dataMatrixOptions, type PackCode } from '../../../domain/gs1.ts';
import { ScannableCode } from '../../ui/ScannableCode.tsx';

export default function Barcode({ pack }: { pack: PackCode }): ReactNode {
  const svg = useMemo(() => datamatrix(dataMatrixOptions(pack), drawingSVG()), [pack]);
  return <ScannableCode svg={svg} alt={`DataMatrix code of pack ${pack.serialNumber}`} />;
}
