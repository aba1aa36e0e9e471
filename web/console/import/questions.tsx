import { CircleCheck, CircleHelp } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import { beyondText, rangeText } from '../../../shared/checks/range.ts';
import type {
  Question,
  QuestionCode,
  Settlements,
  SingleWay,
  Way,
} from '../../../shared/import/draft/draft.ts';
import {
  isOpen,
  isOwn,
  settleAlike,
  wayChosen,
  wayKey,
  wayPicked,
} from '../../../shared/import/draft/settle.ts';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useDescribe } from '../checklists/describe.ts';
import { WayFields } from './way-fields.tsx';

export interface Settling {
  settlements: Settlements;
  setSettlements(change: (old: Settlements) => Settlements): void;
}

/** What leaving a question means, where there are plainer words for it. */
const LEAVING: Partial<Record<QuestionCode, 'no-limit' | 'any' | 'always' | 'hidden'>> = {
  'lone-number': 'no-limit',
  'relative-limit': 'no-limit',
  'min-above-max': 'no-limit',
  'unclear-number': 'no-limit',
  'unclear-limit': 'no-limit',
  'no-expected': 'any',
  'only-sometimes': 'always',
  password: 'hidden',
};

/** `values` is what differs between the questions that one way can settle together. */
function useWayText(): (code: QuestionCode, way: Way) => { name: string; values: string } {
  const t = useWords();
  const describe = useDescribe();
  return (code, way) => {
    if (way.name === 'expect')
      return { name: t('import.way.expect', { option: way.option }), values: '' };
    if (way.name === 'as-formula') return { name: way.text, values: '' };
    if (way.name === 'as-kind') {
      return {
        name: t('import.way.as-kind', { kind: t(`checklist.kind.${way.kind}`) }),
        values: '',
      };
    }
    if (way.name === 'own-choice' && code === 'no-expected')
      return { name: t('import.way.several'), values: '' };
    const leaving = code.startsWith('formula-') ? 'no-formula' : (LEAVING[code] ?? 'leave');
    const name = t(`import.way.${way.name === 'leave' ? leaving : way.name}`);
    if (way.name === 'only-then') return { name, values: describe.condition(way.appliesWhen) };
    if (way.name === 'as-critical') return { name, values: beyondText(way.critical) };
    // "об/мин" may be a unit and not two states.
    if (way.name === 'own-limits' && code === 'no-expected')
      return { name: t('import.way.as-unit'), values: '' };
    const hasRange = 'normal' in way && !isOwn(way);
    return { name, values: hasRange ? `${rangeText(way.normal)} ${way.unit ?? ''}`.trim() : '' };
  };
}

export function QuestionBox({
  question,
  settlements,
  setSettlements,
}: Settling & { question: Question }): ReactNode {
  const choose = (way: Way): void => setSettlements((old) => ({ ...old, [question.id]: way }));
  return <Ways {...{ question, settlements, choose }} />;
}

interface WaysProps {
  question: Question;
  settlements: Settlements;
  choose(way: Way): void;
  /** For one part of a question: which that is, in place of what is asked. */
  title?: string;
}

function Ways({ question, settlements, choose, title }: WaysProps): ReactNode {
  const t = useWords();
  const wayText = useWayText();
  const { code, params, ways, parts = [] } = question;
  const chosen = wayPicked(question, settlements);
  const isSettled = !isOpen(question, settlements);
  const box = useRef<HTMLFieldSetElement>(null);
  function pick(way: Way, isChosen: boolean): void {
    if (!isChosen) flushSync(() => choose(way));
    const field = way.name !== 'own-each' && box.current?.querySelector('input');
    if (!field) return;
    box.current?.scrollIntoView({ block: 'nearest' });
    field.focus();
  }
  return (
    <fieldset
      ref={box}
      className="import-question"
      data-open={!isSettled}
      aria-label={title ?? `${t(`import.question.${code}`)} ${params.subject}`}
    >
      {title ? (
        <div className="small">{title}</div>
      ) : (
        <div>
          <Badge tone={isSettled ? 'quiet' : 'warn'} icon={isSettled ? CircleCheck : CircleHelp}>
            {t(`import.question.${code}`)}
          </Badge>{' '}
          {params.text && <q className="small">{params.text}</q>}{' '}
          {parts.length > 0 && (
            <span className="muted small">
              {t('import.forChecks', { count: question.checkIds.length })}
            </span>
          )}
        </div>
      )}
      <div className="import-ways">
        {ways.map((way) => {
          const { name, values } = wayText(code, way);
          const isChosen = chosen !== undefined && wayKey(chosen) === wayKey(way);
          return (
            <Button key={wayKey(way)} aria-pressed={isChosen} onClick={() => pick(way, isChosen)}>
              {values ? t('common.labelled', { label: name, text: values }) : name}
            </Button>
          );
        })}
      </div>
      {chosen && <WayFields way={chosen} onChange={choose} hasOptions={code === 'no-expected'} />}
      {chosen?.name === 'own-each' &&
        parts.map((part) => (
          <Ways
            key={part.id}
            question={part}
            title={t('import.part', {
              section: part.section,
              label: part.params.subject,
              row: part.source.row,
            })}
            settlements={chosen.ways}
            choose={(way) =>
              choose({ ...chosen, ways: { ...chosen.ways, [part.id]: way as SingleWay } })
            }
          />
        ))}
    </fieldset>
  );
}

/** All the questions of one kind. Settling them together leaves alone those settled singly. */
function Kind({
  code,
  questions,
  settlements,
  setSettlements,
  onShow,
}: Settling & { code: QuestionCode; questions: Question[]; onShow(): void }): ReactNode {
  const t = useWords();
  const wayText = useWayText();
  const open = questions.filter((question) => isOpen(question, settlements));
  const untouched = open.filter((question) => !wayChosen(question, settlements));
  const offered = untouched.flatMap(({ ways }) => ways).filter((way) => !isOwn(way));
  const ways = [...new Map(offered.map((way) => [wayKey(way), way])).values()].toSorted(
    (a, b) => Number(a.name === 'leave') - Number(b.name === 'leave'),
  );
  const reopen = (): void => {
    const ids = new Set(questions.map(({ id }) => id));
    setSettlements((old) => Object.fromEntries(Object.entries(old).filter(([id]) => !ids.has(id))));
  };
  return (
    <li className="import-kind">
      <div className="stack tight">
        <strong>{t(`import.question.${code}`)}</strong>
        <span className="muted small">
          {open.length > 0
            ? t('import.open', { open: open.length, count: questions.length })
            : t('import.settled')}
        </span>
      </div>
      <div className="import-ways">
        {ways.map((way) => {
          const alike = settleAlike(untouched, code, way);
          return (
            <Button
              key={wayKey(way)}
              onClick={() => setSettlements((old) => ({ ...old, ...alike }))}
            >
              {wayText(code, way).name} ({Object.keys(alike).length})
            </Button>
          );
        })}
        {open.length < questions.length && <Button onClick={reopen}>{t('import.reopen')}</Button>}
      </div>
      <Button look="quiet" onClick={onShow}>
        {t('import.show')}
      </Button>
    </li>
  );
}

export function Questions({
  questions,
  onShow,
  ...settling
}: Settling & { questions: Question[]; onShow(code: QuestionCode): void }): ReactNode {
  const t = useWords();
  if (questions.length === 0) return null;
  return (
    <section className="card stack" aria-label={t('import.questions')}>
      <div className="stack tight">
        <h2>{t('import.questions')}</h2>
        <p className="muted">{t('import.openHint')}</p>
      </div>
      <ul className="stack">
        {[...new Set(questions.map(({ code }) => code))].map((code) => (
          <Kind
            key={code}
            code={code}
            questions={questions.filter((question) => question.code === code)}
            onShow={() => onShow(code)}
            {...settling}
          />
        ))}
      </ul>
    </section>
  );
}
