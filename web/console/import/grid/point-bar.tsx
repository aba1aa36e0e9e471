import type { ReactNode } from 'react';

/** A row of the things that can be said of what is selected. */
export function PointBar({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="point-bar" aria-label={label}>
      <strong className="point-label" aria-hidden>
        {label}
      </strong>
      <div>{children}</div>
    </fieldset>
  );
}
