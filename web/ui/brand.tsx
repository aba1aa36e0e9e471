import type { ReactNode } from 'react';

/** The product's mark and name. */
export function Brand(): ReactNode {
  return (
    <span className="brand">
      <img src="/icon.svg" alt="" width={32} height={32} />
      <strong>ShiftCheck</strong>
    </span>
  );
}
