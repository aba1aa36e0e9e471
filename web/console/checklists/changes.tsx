import { ArrowUpDown, Minus, Pencil, Plus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import { type Change, diff, nameOf } from '../../../shared/checklists/diff.ts';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useDescribe } from './describe.ts';
import './checklists.css';

const SORTS = [
  { name: 'added', icon: Plus, tone: 'info', has: (change: Change) => !change.before },
  { name: 'removed', icon: Minus, tone: 'warn', has: (change: Change) => !change.after },
  { name: 'moved', icon: ArrowUpDown, tone: 'quiet', has: (change: Change) => change.moved },
  {
    name: 'changed',
    icon: Pencil,
    tone: 'info',
    has: (change: Change) => change.fields.length > 0,
  },
] as const;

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
        {SORTS.filter(({ has }) => has(change)).map(({ name, icon, tone }) => (
          <Badge key={name} icon={icon} tone={tone}>
            {t(`changes.kind.${name}`)}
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
        {!before && 'kind' in item && <div className="small">{describe.check(item)}</div>}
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

export function Changes({ before, after }: Versions): ReactNode {
  const t = useWords();
  const changes = useMemo(() => diff(before, after), [before, after]);
  if (changes.length === 0) return <p className="muted">{t('changes.same')}</p>;
  const counts = SORTS.map(({ name, has }) => ({ name, count: changes.filter(has).length }));
  return (
    <>
      <p className="muted">
        {counts
          .flatMap(({ name, count }) => (count ? [t(`changes.count.${name}`, { count })] : []))
          .join(' · ')}
      </p>
      <ul className="stack">
        {changes.map((change) => {
          const item = change.after ?? change.before;
          const key = item && !('sections' in item) ? item.id : '';
          return <ChangeLine key={key} {...{ change, before, after }} />;
        })}
      </ul>
    </>
  );
}
