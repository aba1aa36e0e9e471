import { ListFilter } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { QueryOf } from '../../../shared/api/endpoint.ts';
import { listChecklists } from '../../../shared/checklists/api.ts';
import { listOperators } from '../../../shared/operators/api.ts';
import { REVIEW_STATES } from '../../../shared/rounds/oversight.ts';
import type { findRounds } from '../../../shared/windows/api.ts';
import { roundFilterSchema } from '../../../shared/windows/listed.ts';
import { WINDOW_STATES } from '../../../shared/windows/window.ts';
import { Button } from '../../ui/button.tsx';
import { Input, Select, Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useSite } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { parseDate, periodOf } from '../shell/dates.ts';
import { DATE_LIMITS } from '../shell/form.tsx';
import { Options, TitleOptions } from '../shell/options.tsx';

/** These have their fields behind a button. */
const FURTHER = ['operator', 'review', 'abnormal', 'unverified', 'from', 'to'];

export type Wanted = Omit<QueryOf<typeof findRounds>, 'before' | 'limit'>;

/** What the address asks for. A filter that it misspells is left out. */
export function useWanted(): Wanted {
  const { query } = useAddress();
  const { timeZone } = useSite();
  const { shape } = roundFilterSchema;
  const [from, to] = [parseDate(query.get('from')), parseDate(query.get('to'))];
  return {
    checklistId: shape.checklistId.safeParse(query.get('checklist')).data,
    operatorId: shape.operatorId.safeParse(query.get('operator')).data,
    state: shape.state.safeParse(query.get('state')).data,
    review: shape.review.safeParse(query.get('review')).data,
    abnormal: query.has('abnormal') ? 'yes' : undefined,
    unverified: query.has('unverified') ? 'yes' : undefined,
    fromMs: from && periodOf(from, from, timeZone).fromMs,
    toMs: to && periodOf(to, to, timeZone).toMs,
  };
}

export function isFiltered(wanted: Wanted): boolean {
  return Object.values(wanted).some((value) => value !== undefined);
}

export function RoundFilters(): ReactNode {
  const t = useWords();
  const { query, go } = useAddress();
  const checklists = useApi(listChecklists, {}, { still: true }).data;
  const operators = useApi(listOperators, {}, { still: true }).data;
  const inUse = FURTHER.filter((name) => query.has(name)).length;
  // Tapping a day sets the dates, and should not push its rounds off a phone's screen.
  const [isOpen, setOpen] = useState(FURTHER.slice(0, -2).some((name) => query.has(name)));
  const field = (name: string) => ({
    value: query.get(name) ?? '',
    onChange: ({ target }: { target: { value: string } }) => go({ [name]: target.value }),
  });
  const tick = (name: string) => ({
    checked: query.has(name),
    onChange: () => go({ [name]: query.has(name) ? '' : 'yes' }),
  });
  return (
    <div className="stack screen-only">
      <div className="round-filters">
        <select aria-label={t('term.checklist')} {...field('checklist')}>
          <option value="">{t('term.allChecklists')}</option>
          <TitleOptions of={checklists} />
        </select>
        <select aria-label={t('term.state')} {...field('state')}>
          <option value="">{t('calendar.allStates')}</option>
          <Options of={WINDOW_STATES} text={(state) => t(`window.state.${state}`)} />
        </select>
        <Button icon={ListFilter} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {t('rounds.moreFilters', { count: inUse })}
        </Button>
        {isFiltered(useWanted()) && <Link href="/rounds">{t('rounds.showAll')}</Link>}
      </div>
      {isOpen && (
        <div className="round-filters">
          <Select label={t('rounds.reviewColumn')} {...field('review')}>
            <option value="">{t('common.all')}</option>
            <Options of={REVIEW_STATES} text={(state) => t(`rounds.review.${state}`)} />
          </Select>
          <Select label={t('rounds.operator')} {...field('operator')}>
            <option value="">{t('common.all')}</option>
            <TitleOptions of={operators?.map(({ id, name }) => ({ id, title: name }))} />
          </Select>
          {(['from', 'to'] as const).map((end) => (
            <Input
              key={end}
              label={t(`records.period.${end}`)}
              type="date"
              {...DATE_LIMITS}
              {...field(end)}
            />
          ))}
          <Tick label={t('rounds.onlyAbnormal')} {...tick('abnormal')} />
          <Tick label={t('rounds.onlyUnvouched')} {...tick('unverified')} />
        </div>
      )}
    </div>
  );
}
