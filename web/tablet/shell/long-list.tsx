import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';

interface LongListProps<Item> {
  title: string;
  note?: string;
  items: Item[];
  /** How many are drawn at first, and at each "Show more". */
  step?: number;
  /** Gives a keyed `li`. */
  children(item: Item): ReactNode;
}

/** A titled list that draws a few items at a time. An empty one shows nothing. */
export function LongList<Item>({
  title,
  note,
  items,
  step = 20,
  children,
}: LongListProps<Item>): ReactNode {
  const t = useWords();
  const [shown, setShown] = useState(step);
  if (items.length === 0) return null;
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      {note && <p>{note}</p>}
      <ul className="stack">{items.slice(0, shown).map(children)}</ul>
      {items.length > shown && (
        <Button onClick={() => setShown(shown + step)}>{t('common.more')}</Button>
      )}
    </section>
  );
}
