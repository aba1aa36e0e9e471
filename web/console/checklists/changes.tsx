import { ArrowUpDown, Minus, Pencil, Plus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import { type Change, diff, IS, nameOf, SORTS } from '../../../shared/checklists/diff.ts';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useDescribe } from './describe.ts';
import './checklists.css';

const MAX_UNFOLDED = 5;

const LOOKS = {
  added: { icon: Plus, tone: 'info' },
  removed: { icon: Minus, tone: 'warn' },
  moved: { icon: ArrowUpDown, tone: 'quiet' },
  changed: { icon: Pencil, tone: 'info' },
} as const;

interface Versions {
  before: ChecklistContent;
  after: ChecklistContent;
}

function ChangeLine({ change, ...versions }: Versions & { change: Change }): ReactNode {
  const t = useWords();
  const describe = useDescribe();
  const { before, after, section, formerSection, fields } = change;
  const item = after ?? before;
  if (!item) return null;
  return (
    <li className="change">
      <div className="stack tight">
        {SORTS.filter((sort) => IS[sort](change)).map((sort) => (
          <Badge key={sort} {...LOOKS[sort]}>
            {t(`changes.kind.${sort}`)}
          </Badge>
        ))}
      </div>
      <div className="stack tight">
        <div>
          <strong>{nameOf(item)}</strong>{' '}
          <span className="muted small">
            {section ?? t('checks' in item ? 'term.section' : 'term.checklist')}
          </span>
        </div>
        {!(before && after) && 'kind' in item && (
          <div className="small">
            {describe.check(item, after ? versions.after : versions.before)}
          </div>
        )}
        {formerSection && (
          <div className="small">{t('changes.movedFrom', { section: formerSection })}</div>
        )}
        {before &&
          fields.map((field) => (
            <div key={field} className="small typed">
              {t('common.labelled', { label: t(`checklist.field.${field}`), text: '' })}
              <del>{describe.field(field, before, versions.before) || t('checklist.none')}</del> →{' '}
              <ins>{describe.field(field, item, versions.after) || t('checklist.none')}</ins>
            </div>
          ))}
      </div>
    </li>
  );
}

/** With `folded`, a long list starts closed under its counts. */
export function Changes({ before, after, folded }: Versions & { folded?: boolean }): ReactNode {
  const t = useWords();
  const describe = useDescribe();
  const changes = useMemo(() => diff(before, after), [before, after]);
  if (changes.length === 0) return <p className="muted">{t('changes.same')}</p>;
  const list = (
    <ul className="stack">
      {changes.map((change) => {
        const item = change.after ?? change.before;
        const key = item && !('sections' in item) ? item.id : '';
        return <ChangeLine key={key} {...{ change, before, after }} />;
      })}
    </ul>
  );
  if (folded && changes.length > MAX_UNFOLDED) {
    return (
      <details>
        <summary>{describe.counts(changes)}</summary>
        {list}
      </details>
    );
  }
  return (
    <>
      <p className="muted">{describe.counts(changes)}</p>
      {list}
    </>
  );
}
