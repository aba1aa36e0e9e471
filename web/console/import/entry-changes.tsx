import { Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Problem, type ProblemDetails } from '../../../shared/api/problems.ts';
import type { EntryChange } from '../../../shared/import/equipment/changes.ts';
import { Badge, Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useFirst } from '../register/use-first.tsx';
import { problemText } from '../shell/problem-text.ts';
import '../checklists/checklists.css';

const SHOWN_AT_ONCE = 20;

function ChangeLine({ change: { label, isNew, facts } }: { change: EntryChange }): ReactNode {
  const t = useWords();
  return (
    <li className="change">
      <div className="stack tight">
        <Badge tone="info" icon={isNew ? Plus : Pencil}>
          {t(isNew ? 'changes.kind.added' : 'changes.kind.changed')}
        </Badge>
      </div>
      <div className="stack tight">
        <strong>{label}</strong>
        {facts.map(({ fact, from, to }) => (
          <div key={fact} className="small typed">
            {t('common.labelled', { label: t(`trail.field.${fact}`), text: isNew ? to : '' })}
            {!isNew && (
              <>
                <del>{from || t('checklist.none')}</del> → <ins>{to || t('checklist.none')}</ins>
              </>
            )}
          </div>
        ))}
      </div>
    </li>
  );
}

interface EntryChangesProps {
  changes: EntryChange[];
  problem?: ProblemDetails;
}

/** What a table or a checklist would do to the register, or why it cannot. */
export function EntryChanges({ changes, problem }: EntryChangesProps): ReactNode {
  const t = useWords();
  const added = changes.filter(({ isNew }) => isNew);
  const changed = changes.filter(({ isNew }) => !isNew);
  // What is overwritten needs a look more than what is added.
  const [shown, more] = useFirst([...changed, ...added], SHOWN_AT_ONCE);
  const slips = changes.filter(({ resembles }) => resembles);
  if (problem) {
    const text = problemText(t, new Problem(problem.code, problem.detail, problem.fault));
    return (
      <Notice tone="alarm">
        <p>{text}</p>
        <p className="small">{problem.detail}</p>
      </Notice>
    );
  }
  if (changes.length === 0) return null;
  return (
    <section className="card stack" aria-label={t('tables.changes')}>
      <h3>{t('tables.changes')}</h3>
      <p className="muted">
        {[
          added.length > 0 && t('changes.count.added', { count: added.length }),
          changed.length > 0 && t('changes.count.changed', { count: changed.length }),
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
      {slips.length > 0 && (
        <Notice tone="warn">
          {slips.map(({ label, resembles = '' }) => (
            <p key={label}>{t('tables.resembles', { label, code: resembles })}</p>
          ))}
        </Notice>
      )}
      <ul className="stack">
        {shown.map((change, at) => (
          <ChangeLine key={at} change={change} />
        ))}
      </ul>
      {more}
    </section>
  );
}
