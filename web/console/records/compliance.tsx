import type { ReactNode } from 'react';
import { Link } from 'wouter';
import {
  type CountedWindow,
  exportCompliance,
  getCompliance,
} from '../../../shared/records/api.ts';
import { COUNTS, onTimeRate, type Tally } from '../../../shared/records/compliance.ts';
import { skipReason } from '../../../shared/rounds/skips.ts';
import { useGapsText } from '../../ui/gaps.ts';
import { useTimeText } from '../../ui/time.ts';
import { WindowBadge } from '../../ui/window-state.tsx';
import { useLanguage, useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { AsOf } from '../shell/as-of.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { Table } from '../shell/table.tsx';
import { Download } from './download.tsx';
import type { Period } from './period.tsx';

function TallyRow({ title, tally }: { title: string; tally: Tally }): ReactNode {
  const language = useLanguage();
  const rate = onTimeRate(tally);
  return (
    <tr>
      <th scope="row">{title}</th>
      {COUNTS.map((count) => (
        <td key={count}>{tally[count]}</td>
      ))}
      <td>
        <strong>
          {rate?.toLocaleString(language, { style: 'percent', maximumFractionDigits: 1 }) ?? '–'}
        </strong>
      </td>
    </tr>
  );
}

function Shortfalls({ windows, total }: { windows: CountedWindow[]; total: number }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const gapsText = useGapsText();
  return (
    <details>
      <summary>{t('common.aside', { text: t('records.shortfalls'), aside: total })}</summary>
      <Table columns={['column.round', 'term.checklist', 'term.state', 'column.who']}>
        {windows.map(({ roundId, opensAtMs, title, schedule, result, by, assessment, ...why }) => (
          <tr key={roundId}>
            <td className="record-time">
              {by ? (
                <Link href={`/rounds/${roundId}`}>{dateTime(opensAtMs)}</Link>
              ) : (
                dateTime(opensAtMs)
              )}
            </td>
            <td>
              {title}
              <div className="muted small">{schedule}</div>
            </td>
            <td>
              {result !== 'pending' && <WindowBadge state={result} />}
              {result === 'incomplete' && (
                <div className="muted small">{gapsText(assessment ?? {})}</div>
              )}
            </td>
            <td>
              {by}
              <div className="muted small">{skipReason(why, t)}</div>
            </td>
          </tr>
        ))}
      </Table>
      {total > windows.length && (
        <p className="muted">{t('records.moreShortfalls', { listed: windows.length })}</p>
      )}
    </details>
  );
}

export function ComplianceReport({ period }: { period: Period }): ReactNode {
  const t = useWords();
  // Not polled: a year's report is too much work to repeat every few seconds.
  const report = useApi(getCompliance, { query: period }, { still: true });
  return (
    <section className="stack">
      <div className="row spread">
        <h2>{t('compliance.title')}</h2>
        <Download endpoint={exportCompliance} query={{ ...period, lang: t.language }}>
          {t('records.downloadCompliance')}
        </Download>
      </div>
      <AsOf query={report} />
      <Loaded query={report}>
        {({ checklists, total, shortfalls }) =>
          checklists.length === 0 ? (
            <p className="card">
              {t('records.nothingDue')} <Link href="/schedules">{t('records.toSchedules')}</Link>
            </p>
          ) : (
            <>
              <Table
                columns={[
                  'term.checklist',
                  ...COUNTS.map((each) => `compliance.count.${each}` as const),
                  'compliance.rate',
                ]}
              >
                {checklists.map(({ id, title, tally }) => (
                  <TallyRow key={id} title={title} tally={tally} />
                ))}
                {checklists.length > 1 && (
                  <TallyRow title={t('term.allChecklists')} tally={total} />
                )}
              </Table>
              <p className="muted small">{t('compliance.rule')}</p>
              {shortfalls.length > 0 && (
                <Shortfalls windows={shortfalls} total={total.due - total.done} />
              )}
            </>
          )
        }
      </Loaded>
    </section>
  );
}
