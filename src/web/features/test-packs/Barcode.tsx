import { datamatrix, drawingSVG } from 'bwip-js/browser';
import { type ReactNode, useMemo } from 'react';
import { dataMatrixOptions, type PackCode } from '../../../domain/gs1.ts';

/** Black on white with a quiet zone in either colour scheme, and large enough for a scanner to read off a screen. */
export default function Barcode({ pack }: { pack: PackCode }): ReactNode {
  const source = useMemo(
    () => `data:image/svg+xml,${encodeURIComponent(datamatrix(dataMatrixOptions(pack), drawingSVG()))}`,
    [pack],
  );
  return (
    <img
      src={source}
      alt={`DataMatrix code of pack ${pack.serialNumber}`}
      width={220}
      height={220}
      style={{ padding: 22, background: '#fff', borderRadius: 8, border: '1px solid var(--line)' }}
    />
  );
}
