import { drawingSVG, qrcode } from 'bwip-js/browser';
import { type ReactNode, useMemo } from 'react';

/** Black on white with a quiet zone, in either colour scheme. */
export default function QrCode({ text }: { text: string }): ReactNode {
  const source = useMemo(
    () => `data:image/svg+xml,${encodeURIComponent(qrcode({ bcid: 'qrcode', text }, drawingSVG()))}`,
    [text],
  );
  return (
    <img
      src={source}
      alt="QR code for your authenticator app"
      width={232}
      height={232}
      style={{ padding: 18, background: '#fff', borderRadius: 8, border: '1px solid var(--line)' }}
    />
  );
}
