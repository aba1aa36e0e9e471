import './base.css';
import './components.css';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';

/** The one text that is in no catalogue, since it is for when none could be loaded. */
const NO_WORDS = `<main class="narrow stack"><h1>ShiftCheck could not be loaded</h1>
<p>Saved work is safe. Check the connection, then try again.</p>
<a class="button primary" href="">Try again</a></main>`;

/** Draws the app once its words have come. */
export function mount(app: ReactNode, words: Promise<void>): void {
  const root = document.getElementById('root') as HTMLElement;
  words.then(
    () => createRoot(root).render(app),
    () => root.insertAdjacentHTML('afterbegin', NO_WORDS),
  );
}
