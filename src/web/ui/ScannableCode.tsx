import type { ReactNode } from 'react';

export const CODE_SIZE = 220;

/** The code is black on white with a quiet zone in both colour schemes, and large enough to scan from a screen. */
export function ScannableCode({ svg, alt, size = CODE_SIZE }: { svg: string; alt: string; size?: number }): ReactNode {
  return (
    <img
      src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
      alt={alt}
      width={size}
      height={size}
      style={{
        padding: size / 10,
        maxWidth: '100%',
        height: 'auto',
        background: '#fff',
        borderRadius: 8,
        border: '1px solid var(--line)',
      }}
    />
  );
}
