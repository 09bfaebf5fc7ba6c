import type { ReactNode } from 'react';

/** Draws a number that stands beside it as text. `share` is from 0 to 1. */
export function Bar({ share, height = 8 }: { share: number; height?: number }): ReactNode {
  const style = { width: `${100 * share}%`, minWidth: share > 0 ? 3 : 0, height, marginTop: 4, borderRadius: 2 };
  return <div style={{ ...style, background: 'var(--accent)' }} />;
}
