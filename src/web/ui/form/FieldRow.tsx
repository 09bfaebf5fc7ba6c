import type { ReactNode } from 'react';

/** Puts fields side by side if there is space. The inputs stay aligned even if their labels differ in height. */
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
