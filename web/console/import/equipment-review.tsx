import type { ReactNode } from 'react';
import { type Publication, reviewPublication } from '../../../shared/import/equipment/api.ts';
import type { Join } from '../../../shared/import/equipment/joins.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { useFirst } from '../register/use-first.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { EntryChanges } from './entry-changes.tsx';

const SHOWN_AT_ONCE = 12;

function JoinList({ joins }: { joins: Join[] }): ReactNode {
  const t = useWords();
  const [shown, more] = useFirst(joins, SHOWN_AT_ONCE);
  function why({ how, own, other }: Join): string {
    const [here, there] = [own, other].map(({ kind, unit }) =>
      how === 'kind' ? t(`checklist.kind.${kind}`) : unit || t('checklist.none'),
    );
    const { checklist } = other;
    if (how === 'joins' || how === 'stays') return checklist;
    if (how === 'kind' || how === 'unit')
      return t('tables.apart.differs', { checklist, here, there });
    return t(`tables.apart.${how}`, { checklist });
  }
  return (
    <>
      <ul>
        {shown.map((join, at) => (
          <li key={at}>
            {t('common.labelled', { label: `${join.equipment} · ${join.name}`, text: why(join) })}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

function Joins({ joins }: { joins: Join[] }): ReactNode {
  const t = useWords();
  const countOf = (some: Join[]): number => new Set(some.map(({ checkId }) => checkId)).size;
  const joining = joins.filter(({ how }) => how === 'joins');
  const apart = joins.filter(({ how }) => how !== 'joins' && how !== 'stays');
  return (
    <>
      {apart.length > 0 && (
        <Notice tone="warn">
          <strong>{t('tables.nearMisses', { count: countOf(apart) })}</strong>
          <JoinList joins={apart} />
        </Notice>
      )}
      {joining.length > 0 && (
        <Notice>
          <strong>{t('tables.joins', { count: countOf(joining) })}</strong>
          <JoinList joins={joining} />
        </Notice>
      )}
    </>
  );
}

/** What publishing would do beyond its own checklists: to shared points, and to the register. */
export function EquipmentReview({ body }: { body: Publication }): ReactNode {
  return (
    <Loaded query={useApi(reviewPublication, { body }, { still: true })}>
      {({ joins, changes, problem }) => (
        <>
          <Joins joins={joins} />
          <EntryChanges {...{ changes, problem }} />
        </>
      )}
    </Loaded>
  );
}
