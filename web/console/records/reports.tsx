import type { ReactNode } from 'react';
import { listChecklists } from '../../../shared/checklists/api.ts';
import {
  exportAnswers,
  exportLogSheet,
  MAX_PERIOD_DAYS,
  MAX_SHEET_CELLS,
} from '../../../shared/records/api.ts';
import { Select } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { TitleOptions } from '../shell/options.tsx';
import { ForAnAudit } from './audit.tsx';
import { ComplianceReport } from './compliance.tsx';
import { Download } from './download.tsx';
import { type Period, PeriodFields, usePeriod } from './period.tsx';

function LogSheet({ period }: { period: Period }): ReactNode {
  const t = useWords();
  const { query, go } = useAddress();
  const rounds = query.get('rounds') === 'down' ? 'down' : 'across';
  return (
    <section className="card stack screen-only">
      <h2>{t('report.logSheet')}</h2>
      <p className="muted">{t('records.sheetHint', { cells: MAX_SHEET_CELLS })}</p>
      <Loaded query={useApi(listChecklists)}>
        {(checklists) => {
          const chosen =
            checklists.find(({ id }) => id === query.get('checklist')) ?? checklists[0];
          if (!chosen) return <p>{t('records.noChecklist')}</p>;
          return (
            <div className="row bottom record-choices">
              <Select
                label={t('term.checklist')}
                value={chosen.id}
                onChange={({ target }) => go({ checklist: target.value })}
              >
                <TitleOptions of={checklists} />
              </Select>
              <Select
                label={t('records.layout')}
                value={rounds}
                onChange={({ target }) => go({ rounds: target.value })}
              >
                <option value="across">{t('records.across')}</option>
                <option value="down">{t('records.down')}</option>
              </Select>
              <Download
                endpoint={exportLogSheet}
                params={{ checklistId: chosen.id }}
                query={{ ...period, lang: t.language, rounds }}
              >
                {t('records.downloadSheet')}
              </Download>
            </div>
          );
        }}
      </Loaded>
    </section>
  );
}

export default function Reports(): ReactNode {
  const t = useWords();
  const { period, dayCount } = usePeriod();
  const fits = dayCount >= 1 && dayCount <= MAX_PERIOD_DAYS;
  return (
    <>
      <Heading title={t('records.reports')} />
      <PeriodFields />
      {fits ? (
        <>
          <ComplianceReport period={period} />
          <LogSheet period={period} />
          <ForAnAudit period={period} />
        </>
      ) : (
        <Notice tone="warn">
          {t(dayCount < 1 ? 'records.badPeriod' : 'records.longPeriod', { days: MAX_PERIOD_DAYS })}
        </Notice>
      )}
      <section className="card stack screen-only">
        <h2>{t('records.answersTitle')}</h2>
        <p className="muted">{t('records.answersHint')}</p>
        <div className="row">
          {dayCount >= 1 && (
            <Download endpoint={exportAnswers} query={{ ...period, lang: t.language }}>
              {t('records.downloadPeriod')}
            </Download>
          )}
          <Download endpoint={exportAnswers} query={{ lang: t.language }}>
            {t('records.downloadAll')}
          </Download>
        </div>
      </section>
    </>
  );
}
