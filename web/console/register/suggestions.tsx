import { type ReactNode, useMemo, useState } from 'react';
import { type ListedEntry, MAX_MERGED_AT_ONCE } from '../../../shared/register/api.ts';
import { lookAlikes } from '../../../shared/register/look-alikes.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { MergeDialog, useAskedBy } from './merge-dialog.tsx';
import { useFirst } from './use-first.tsx';

export function Suggestions({ entries }: { entries: ListedEntry[] }): ReactNode {
  const t = useWords();
  const askedBy = useAskedBy();
  const groups = useMemo(() => lookAlikes(entries), [entries]);
  const [shown, more] = useFirst(groups, 20);
  const [merging, setMerging] = useState<ListedEntry[]>();
  return (
    <>
      {groups.length > 0 && (
        <details className="card register-suggestions screen-only" open={groups.length <= 3}>
          <summary>{t('register.lookAlike', { count: groups.length })}</summary>
          <div className="stack">
            <p className="muted small">{t('register.lookAlikeHint')}</p>
            <ul className="stack">
              {shown.map((group) => (
                <li key={group[0]?.id} className="row spread">
                  <div className="stack tight grow">
                    <strong>{group[0]?.name}</strong>
                    <span className="muted small">
                      {t.list(group.map(askedBy).filter(Boolean))}
                    </span>
                  </div>
                  <Button
                    aria-label={`${t('register.review')} · ${group[0]?.name}`}
                    onClick={() => setMerging(group.slice(0, MAX_MERGED_AT_ONCE))}
                  >
                    {t('register.review')}
                  </Button>
                </li>
              ))}
            </ul>
            {more}
          </div>
        </details>
      )}
      {merging && <MergeDialog entries={merging} onClose={() => setMerging(undefined)} />}
    </>
  );
}
