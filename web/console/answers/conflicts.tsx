import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { type Confirm, seenOf } from '../../../shared/answers/answer.ts';
import { checkFor, listConflicts, type OpenConflict } from '../../../shared/answers/api.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { Button } from '../../ui/button.tsx';
import { Tick } from '../../ui/field.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useMay, usePages } from '../api.ts';
import { ConfirmDetails, ConfirmValue } from '../rounds/confirm-view.tsx';
import { Heading } from '../shell/heading.tsx';
import { Listed } from '../shell/loaded.tsx';
import { type Selection, SelectionBar, useSelection } from '../shell/selection.tsx';
import { keyOf, type Ruling, Settle } from './settle.tsx';
import './conflicts.css';

interface ConflictProps {
  conflict: OpenConflict;
  selection: Selection<OpenConflict>;
  onRule(rulings: Ruling[]): void;
}

function Conflict({ conflict, selection, onRule }: ConflictProps): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const { answer, check, checklistTitle, sectionTitle } = conflict;
  const name = <strong>{checkName(check)}</strong>;

  function side(confirms: Confirm[], title: string, action: string): ReactNode {
    const chosen = confirms.at(-1);
    if (!chosen) return null;
    return (
      <div key={chosen.requestId} className="card stack">
        <div className="stack tight grow">
          <span className="muted small">{title}</span>
          <ConfirmValue confirm={chosen} check={checkFor(conflict, chosen)} />
          <ConfirmDetails confirms={confirms} />
        </div>
        {mayAct && <Button onClick={() => onRule([{ conflict, chosen }])}>{action}</Button>}
      </div>
    );
  }
  return (
    <li className="card stack">
      <div className="row spread">
        {mayAct ? <Tick label={name} {...selection.box(conflict)} /> : name}
        <Link href={`/rounds/${answer.roundId}?check=${check.id}`}>
          {checklistTitle} · {sectionTitle}
        </Link>
      </div>
      <div className="sides">
        {side(answer.standing, t('conflicts.current'), t('conflicts.keep'))}
        {answer.conflicts.map((confirm) =>
          side([confirm], t('conflicts.other'), t('conflicts.use')),
        )}
      </div>
    </li>
  );
}

export function Conflicts(): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const query = usePages(listConflicts, { query: { limit: 100 } });
  // An answer that arrives after the tick unticks its conflict, so that it is not settled unseen.
  const selection = useSelection(query.data ?? [], ({ answer }) => seenOf(answer).join());
  const [rulings, setRulings] = useState<Ruling[]>();

  function ruleAll(side: 'standing' | 'conflicts', label: string): ReactNode {
    const all = selection.chosen.flatMap((conflict) =>
      conflict.answer[side].slice(-1).map((chosen) => ({ conflict, chosen })),
    );
    return (
      <Button disabled={all.length === 0} onClick={() => setRulings(all)}>
        {label}
      </Button>
    );
  }
  return (
    <>
      <Heading title={t('conflicts.title')} lead={t('conflicts.lead')} />
      <Listed
        query={query}
        empty={<Empty title={t('conflicts.none')}>{t('conflicts.noneLead')}</Empty>}
      >
        {(conflicts) => (
          <div className="stack">
            {mayAct && (
              <SelectionBar selection={selection}>
                {ruleAll('standing', t('conflicts.keepAll'))}
                {ruleAll('conflicts', t('conflicts.useAll'))}
              </SelectionBar>
            )}
            <ul className="stack">
              {conflicts.map((conflict) => (
                <Conflict key={keyOf(conflict)} {...{ conflict, selection }} onRule={setRulings} />
              ))}
            </ul>
          </div>
        )}
      </Listed>
      {rulings && <Settle rulings={rulings} onClose={() => setRulings(undefined)} />}
    </>
  );
}
