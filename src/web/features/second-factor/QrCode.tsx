import { drawingSVG, qrcode } from 'bwip-js/browser';
import { type ReactNode, useMemo } from 'react';
import { ScannableCode } from '../../ui/ScannableCode.tsx';

export default function QrCode({ text }: { text: string }): ReactNode {
  const svg = useMemo(() => qrcode({ bcid: 'qrcode', text }, drawingSVG()), [text]);
  return <ScannableCode svg={svg} alt="QR code for your authenticator app" />;
}
