import type { ReactNode } from 'react';

/** The code is black on white with a quiet zone in both colour schemes, and large enough to scan from a screen. */
export function ScannableCode({ svg, alt }: { svg: string; alt: string }): ReactNode {
  return (
    <img
      src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
      alt={alt}
      width={220}
      height={220}
      style={{ padding: 22, background: '#fff', borderRadius: 8, border: '1px solid var(--line)' }}
    />
  );
}
