import type { ReactNode } from 'react';

/** One titled part of a machine's page. */
export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
