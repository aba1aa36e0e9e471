import type { ReactNode } from 'react';
import { standing } from '../../../shared/logbook/kinds.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAuthor, useMirror, useRuntime } from '../context.ts';
import { keep, useKept } from '../session/kept.ts';
import { Entries } from './entries.tsx';
import { missedEntries } from './handover.ts';

/** For the home screen: what the last handover lacked, until this operator has closed it. */
export default function MissedNotice(): ReactNode {
  const t = useWords();
  const { store } = useRuntime();
  const key = `missedEntriesRead/${useAuthor().operatorId}`;
  const read = useKept<string[]>(key) ?? [];
  const missed = missedEntries(useMirror());
  const unread = missed.filter((entry) => !read.includes(standing(entry).stamp.requestId));
  if (unread.length === 0) return null;
  const ids = missed.map((entry) => standing(entry).stamp.requestId);
  return (
    <section className="stack">
      <Notice tone="warn">
        <div className="row">
          <strong className="grow">{t('logbook.missedCount', { count: unread.length })}</strong>
          <Button onClick={() => keep(store, key, ids)}>{t('common.close')}</Button>
        </div>
      </Notice>
      <Entries entries={unread} />
    </section>
  );
}
