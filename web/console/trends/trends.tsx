import type { ReactNode } from 'react';
import { type Checklist, listChecklists } from '../../../shared/checklists/api.ts';
import { placesByCheck } from '../../../shared/checklists/places.ts';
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
import { RemovedReading } from './removed-reading.tsx';
import './trends.css';

const LONGEST_DAYS = 366;

function Chooser({ checklists }: { checklists: Checklist[] }): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const { query, go } = useAddress();
  const checklistId = query.get('checklist') ?? checklists[0]?.id ?? '';
  const isKnown = checklists.some(({ id }) => id === checklistId);
  const version = useLatestVersion(checklistId, isKnown);
  const sections = sectionsWith(version.data?.sections ?? [], measureOf);
  // Only an address that names no reading gets the first. Another's chart must never stand in for it.
  const checkId = query.get('check') ?? sections[0]?.checks[0]?.id;
  const place = version.data && placesByCheck(version.data).get(checkId ?? '');

  const { first, last, dayCount } = usePeriod();
  const nothing = <Empty title={t('trends.noReadings')}>{t('trends.noReadingsHint')}</Empty>;
  if (!checklistId) return nothing;

  function result(): ReactNode {
    if (!checkId) return nothing;
    if (dayCount < 1 || dayCount > LONGEST_DAYS)
      return <Notice tone="warn">{t('trends.badPeriod', { days: LONGEST_DAYS })}</Notice>;
    const period = periodOf(first, last, timeZone);
    if (!place) return <RemovedReading {...{ checklistId, checkId, period }} />;
    return (
      <>
        <MachineLink of={{ checklistId, checkId }} />
        <Readings {...{ checklistId, place, period }} />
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
          {!isKnown && <option value={checklistId} />}
          <TitleOptions of={checklists} />
        </Select>
        <Select
          label={t('term.reading')}
          value={checkId ?? ''}
          onChange={({ target }) => go({ checklist: checklistId, check: target.value })}
        >
          {!place && <option value={checkId} />}
          <CheckOptions sections={sections} />
        </Select>
        <PeriodFields />
      </div>
      {isKnown ? (
        <Loaded query={version}>{result}</Loaded>
      ) : (
        <Notice tone="warn">{t('trends.noChecklist')}</Notice>
      )}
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
