import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import type { Skips } from '../windows/window-card.tsx';
import { shortList, type ToDo } from './to-do.ts';
import { ToDoLine } from './to-do-line.tsx';

export function ToDoList({ all, onSkip }: { all: ToDo[] } & Skips): ReactNode {
  const t = useWords();
  const [showsAll, setShowsAll] = useState(false);
  const scheduled = useSelected((mirror) => mirror.rows('schedule').length > 0);
  if (all.length === 0 && !scheduled) return null;

  const first = shortList(all);
  // The rest open below, so that what was on the screen stays where it is.
  const rest = all.filter((item) => !first.includes(item));
  return (
    <section className="stack" aria-label={t('home.toDo')}>
      <h2>{t('home.toDo')}</h2>
      <ul className="stack">
        {(showsAll ? [...first, ...rest] : first).map((item) => (
          <ToDoLine key={item.key} item={item} onSkip={onSkip} />
        ))}
        {scheduled && !all.some(({ kind }) => kind === 'window') && (
          <li className="muted">{t('window.nothingDue')}</li>
        )}
      </ul>
      {rest.length > 0 && !showsAll && (
        <Button onClick={() => setShowsAll(true)}>
          {t('home.moreToDo', { count: rest.length })}
        </Button>
      )}
    </section>
  );
}
