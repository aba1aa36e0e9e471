import type { ReactNode } from 'react';
import { useWords } from '../../ui/words.ts';
import { useInboxes, useInboxSites } from '../inbox/use-inbox.ts';

const MAX_SHOWN = 99;

/** How much the inbox holds, in the colour of its worst. A site that cannot be read never looks empty. */
export function InboxCount(): ReactNode {
  const t = useWords();
  const { total, counts, failures } = useInboxes(useInboxSites(), 0);
  if (total === 0 && failures.length === 0) return null;
  const isPressing = ['high', 'critical'].includes(counts[0]?.urgency ?? '');
  const text = total > MAX_SHOWN ? `${MAX_SHOWN}+` : total;
  return (
    <span className={isPressing ? 'inbox-count pressing' : 'inbox-count'}>
      <span aria-hidden>{failures.length > 0 ? '?' : text}</span>
      <span className="visually-hidden">
        {failures.length > 0
          ? t('menu.countUnknown')
          : t(isPressing ? 'menu.countPressing' : 'menu.count', { count: total })}
      </span>
    </span>
  );
}
