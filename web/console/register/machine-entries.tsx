import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { removeTag, unmergeEquipment } from '../../../shared/register/api.ts';
import { entryLabel } from '../../../shared/register/faults.ts';
import type { Machine } from '../../../shared/register/machine-api.ts';
import { inOrder } from '../../../shared/register/tree.ts';
import { useWords } from '../../ui/words.ts';
import { ActionButton } from '../shell/dialogs.tsx';
import { useAskedBy } from './merge-dialog.tsx';
import { useFirst } from './use-first.tsx';

export function Inside({ inside }: Machine): ReactNode {
  const t = useWords();
  const [shown, more] = useFirst(inOrder(inside), 60);
  if (inside.length === 0) return null;
  return (
    <section className="stack" aria-label={t('register.inside')}>
      <h2>{t('register.inside')}</h2>
      <ul className="tiles">
        {shown.map((entry) => (
          <li key={entry.id} className="card stack tight">
            <Link href={`/equipment/${entry.id}`}>{entryLabel(entry)}</Link>
            <span className="muted small">
              {[entry.type, entry.points > 0 && t('register.pointCount', { count: entry.points })]
                .filter(Boolean)
                .join(' · ')}
            </span>
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}

export function Tags({ entry, merged }: Machine): ReactNode {
  const t = useWords();
  const all = [entry, ...merged].flatMap(({ id, tags = [] }) => tags.map((tag) => ({ id, tag })));
  if (all.length === 0) return null;
  return (
    <section className="stack" aria-label={t('trail.field.tags')}>
      <h2>{t('trail.field.tags')}</h2>
      <ul className="stack">
        {all.map((body) => (
          <li key={`${body.id}/${body.tag}`} className="card row">
            <span className="code grow">{body.tag}</span>
            <ActionButton
              label={t('common.remove')}
              subject={body.tag}
              danger
              endpoint={removeTag}
              inputOf={() => ({ body })}
            >
              <p>{t('register.removeTagHint')}</p>
            </ActionButton>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Merged({ merged }: Machine): ReactNode {
  const t = useWords();
  const askedBy = useAskedBy();
  if (merged.length === 0) return null;
  return (
    <section className="stack" aria-label={t('register.merged')}>
      <h2>{t('register.merged')}</h2>
      <ul className="stack">
        {merged.map((entry) => (
          <li key={entry.id} className="card row">
            <div className="grow">
              {entryLabel(entry)}
              <div className="muted small">{askedBy(entry)}</div>
            </div>
            <ActionButton
              label={t('register.undo')}
              icon={Undo2}
              subject={entryLabel(entry)}
              endpoint={unmergeEquipment}
              inputOf={() => ({ body: { id: entry.id } })}
            >
              <p>{t('register.undoHint')}</p>
            </ActionButton>
          </li>
        ))}
      </ul>
    </section>
  );
}
