import { datamatrix, drawingSVG } from 'bwip-js/browser';
import { type ReactNode, useMemo } from 'react';
import { dataMatrixOfScan } from '../../../domain/label.ts';
import { ScannableCode } from '../../ui/ScannableCode.tsx';

export default function Barcode({ scan, ...image }: { scan: string; alt: string; size: number }): ReactNode {
  const svg = useMemo(() => datamatrix(dataMatrixOfScan(scan), drawingSVG()), [scan]);
  return <ScannableCode svg={svg} {...image} />;
}
