import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';

/** The start of a long list, and a button that shows more of it. */
export function useFirst<Item>(items: Item[], step: number): [shown: Item[], more: ReactNode] {
  const t = useWords();
  const [count, setCount] = useState(step);
  const more = items.length > count && (
    <Button onClick={() => setCount(count + step)}>{t('common.more')}</Button>
  );
  return [items.slice(0, count), more];
}
