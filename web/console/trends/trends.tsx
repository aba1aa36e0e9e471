import type { ReactNode } from 'react';
import {
  type Checklist,
  getChecklistVersion,
  listChecklists,
} from '../../../shared/checklists/api.ts';
import { checkName, type Section } from '../../../shared/checklists/checklist.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { Select } from '../../ui/field.tsx';
import { Empty, Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useSite } from '../api.ts';
import { PeriodFields, usePeriod } from '../records/period.tsx';
import { useAddress } from '../shell/address.ts';
import { periodOf } from '../shell/dates.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { Readings } from './readings.tsx';
import './trends.css';

const LONGEST_DAYS = 366;

function readingsIn(sections: Section[]): Section[] {
  return sections
    .map((section) => ({
      ...section,
      checks: section.checks.filter(measureOf),
    }))
    .filter(({ checks }) => checks.length > 0);
}

function Chooser({ checklists }: { checklists: Checklist[] }): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const address = useAddress();
  const { query, go } = address;
  const checklistId =
    (checklists.find(({ id }) => id === query.get('checklist')) ?? checklists[0])?.id ?? '';
  const version = useApi(
    getChecklistVersion,
    { params: { checklistId } },
    { still: true, enabled: checklistId !== '' },
  );
  const sections = readingsIn(version.data?.sections ?? []);
  const checks = sections.flatMap((section) => section.checks);
  const check = checks.find(({ id }) => id === query.get('check')) ?? checks[0];

  const { first, last, dayCount } = usePeriod();
  const nothing = <Empty title={t('trends.noReadings')}>{t('trends.noReadingsHint')}</Empty>;
  if (!checklistId) return nothing;

  function result(): ReactNode {
    if (!check) return nothing;
    if (dayCount < 1 || dayCount > LONGEST_DAYS)
      return <Notice tone="warn">{t('trends.badPeriod', { days: LONGEST_DAYS })}</Notice>;
    return (
      <Readings checklistId={checklistId} check={check} period={periodOf(first, last, timeZone)} />
    );
  }

  return (
    <>
      <div className="row bottom record-choices screen-only">
        <Select
          label={t('term.checklist')}
          value={checklistId}
          onChange={({ target }) => go({ checklist: target.value, check: '' })}
        >
          {checklists.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </Select>
        <Select
          label={t('term.reading')}
          value={check?.id ?? ''}
          onChange={({ target }) => go({ checklist: checklistId, check: target.value })}
        >
          {sections.map(({ id, title, checks }) => (
            <optgroup key={id} label={title}>
              {checks.map((each) => (
                <option key={each.id} value={each.id}>
                  {checkName(each)}
                </option>
              ))}
            </optgroup>
          ))}
        </Select>
        <PeriodFields />
      </div>
      <Loaded query={version}>{result}</Loaded>
    </>
  );
}

export default function Trends(): ReactNode {
  return (
    <>
      <Heading title={useWords()('trends.title')} />
      <Loaded query={useApi(listChecklists)}>{(all) => <Chooser checklists={all} />}</Loaded>
    </>
  );
}
