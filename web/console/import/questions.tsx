import { CircleCheck, CircleHelp, CopyCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { rangeText } from '../../../shared/checks/range.ts';
import type { Question, QuestionCode, Settlements, Way } from '../../../shared/import/draft.ts';
import { KNOWN_HEADERS } from '../../../shared/import/known-headers.ts';
import { settleAlike, wayKey } from '../../../shared/import/settle.ts';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useDescribe } from '../checklists/describe.ts';
import { RangeFields, withLimits } from '../checklists/range-fields.tsx';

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
    const leaving = code.startsWith('formula-') ? 'no-formula' : (LEAVING[code] ?? 'leave');
    const name = t(`import.way.${way.name === 'leave' ? leaving : way.name}`);
    if (way.name === 'only-then') return { name, values: describe.condition(way.appliesWhen) };
    return { name, values: 'normal' in way ? rangeText(way.normal) : '' };
  };
}

export function QuestionBox({
  question: { id, code, params, ways },
  all,
  settlements,
  setSettlements,
}: Settling & { question: Question; all: Question[] }): ReactNode {
  const t = useWords();
  const wayText = useWayText();
  const chosen = settlements[id];
  const isOpenTwin = (other: Question): boolean =>
    !settlements[other.id] && params.subject !== '' && other.params.subject === params.subject;
  const twins = chosen ? settleAlike(all.filter(isOpenTwin), code, chosen) : {};
  const twinCount = Object.keys(twins).length;
  const choose = (way: Way): void => setSettlements((old) => ({ ...old, [id]: way }));
  return (
    <fieldset
      className="import-question"
      data-open={!chosen}
      aria-label={`${t(`import.question.${code}`)} ${params.subject}`}
    >
      <div>
        <Badge tone={chosen ? 'quiet' : 'warn'} icon={chosen ? CircleCheck : CircleHelp}>
          {t(`import.question.${code}`)}
        </Badge>{' '}
        {params.text && <q className="small">{params.text}</q>}
      </div>
      {code === 'unread-column' && (
        <p className="small">{t('import.knownHeaders', { headers: KNOWN_HEADERS.join(', ') })}</p>
      )}
      <div className="import-ways">
        {ways.map((way) => {
          const { name, values } = wayText(code, way);
          const isChosen = chosen !== undefined && wayKey(chosen) === wayKey(way);
          return (
            <Button
              key={wayKey(way)}
              aria-pressed={isChosen}
              onClick={() => isChosen || choose(way)}
            >
              {values ? t('common.labelled', { label: name, text: values }) : name}
            </Button>
          );
        })}
      </div>
      {chosen?.name === 'own-limits' && (
        <RangeFields
          legend={t('import.limits')}
          ranges={[chosen.normal]}
          onChange={(change) =>
            choose({ ...chosen, normal: withLimits(chosen.normal, change) ?? {} })
          }
        />
      )}
      {twinCount > 0 && (
        <div className="import-ways">
          <Button icon={CopyCheck} onClick={() => setSettlements((old) => ({ ...old, ...twins }))}>
            {t('import.twins', { count: twinCount })}
          </Button>
        </div>
      )}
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
  const open = questions.filter(({ id }) => !settlements[id]);
  const offered = open.flatMap(({ ways }) => ways).filter(({ name }) => name !== 'own-limits');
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
          const alike = settleAlike(open, code, way);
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
