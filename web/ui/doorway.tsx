import type { ReactNode } from 'react';
import { Brand } from './brand.tsx';
import { LanguagePicker } from './language-picker.tsx';

/** The frame of a page that comes before sign-in. */
export function Doorway({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="narrow stack loose">
      <div className="row spread">
        <Brand />
        <LanguagePicker />
      </div>
      <h1>{title}</h1>
      {children}
    </main>
  );
}
