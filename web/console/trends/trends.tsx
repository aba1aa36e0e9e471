import type { ReactNode } from 'react';
import { type Checklist, listChecklists } from '../../../shared/checklists/api.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { Select } from '../../ui/field.tsx';
import { Empty, Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useSite } from '../api.ts';
import { CheckOptions, sectionsWith } from '../checklists/check-options.tsx';
import { useLatestVersion } from '../checklists/queries.ts';
import { PeriodFields, usePeriod } from '../records/period.tsx';
import { MachineLink } from '../register/machine-link.tsx';
import { useAddress } from '../shell/address.ts';
import { periodOf } from '../shell/dates.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { TitleOptions } from '../shell/options.tsx';
import { Readings } from './readings.tsx';
import './trends.css';

const LONGEST_DAYS = 366;

function Chooser({ checklists }: { checklists: Checklist[] }): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const { query, go } = useAddress();
  const checklistId =
    (checklists.find(({ id }) => id === query.get('checklist')) ?? checklists[0])?.id ?? '';
  const version = useLatestVersion(checklistId, checklistId !== '');
  const sections = sectionsWith(version.data?.sections ?? [], measureOf);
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
      <>
        <MachineLink of={{ checklistId, checkId: check.id }} />
        <Readings
          checklistId={checklistId}
          check={check}
          period={periodOf(first, last, timeZone)}
        />
      </>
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
          <TitleOptions of={checklists} />
        </Select>
        <Select
          label={t('term.reading')}
          value={check?.id ?? ''}
          onChange={({ target }) => go({ checklist: checklistId, check: target.value })}
        >
          <CheckOptions sections={sections} />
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
