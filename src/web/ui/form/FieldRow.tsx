import type { ReactNode } from 'react';

/** Fields side by side where there is room, with their inputs on one line whatever stands above them. */
export function FieldRow({ children }: { children: ReactNode }): ReactNode {
  return (
    <div
      style={{
        display: 'grid',
        gap: 16,
        alignItems: 'end',
        gridTemplateColumns: 'repeat(auto-fit, minmax(min(220px, 100%), 1fr))',
      }}
    >
      {children}
    </div>
  );
}
