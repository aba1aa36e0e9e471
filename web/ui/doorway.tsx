import type { ReactNode } from 'react';
import { LanguagePicker } from './language-picker.tsx';

/** The frame of a page that comes before sign-in. */
export function Doorway({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="narrow stack loose">
      <div className="row spread">
        <span className="row">
          <img src="/icon.svg" alt="" width={36} height={36} />
          <strong>ShiftCheck</strong>
        </span>
        <LanguagePicker />
      </div>
      <h1>{title}</h1>
      {children}
    </main>
  );
}
