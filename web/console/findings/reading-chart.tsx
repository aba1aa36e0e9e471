import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import type { CheckRef } from '../../../shared/checklists/places.ts';
import type { Finding } from '../../../shared/findings/finding.ts';
import { DAY_MS, HOUR_MS } from '../../../shared/time.ts';
import { getTrend } from '../../../shared/trends/api.ts';
import { perDaySeries, seriesOf } from '../../../shared/trends/series.ts';
import { nowMs } from '../../ui/clock.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { Failure } from '../shell/loaded.tsx';
import { SeriesCard } from '../trends/readings.tsx';
import '../trends/trends.css';

/** The chart starts this long before the last abnormal reading, and ends no later than this after it. */
const AROUND_MS = 30 * DAY_MS;

/** The reading before and since its last sighting, so that a drift and its cure both show. */
export default function ReadingChart({
  finding,
  check,
}: {
  finding: Finding;
  check: CheckRef;
}): ReactNode {
  const t = useWords();
  const { observedAtMs = 0, abnormal } = finding.sightings.at(-1) ?? {};
  const period = useMemo(() => {
    const atMs = Math.round(observedAtMs);
    const toMs = Math.min(atMs + AROUND_MS, Math.max(atMs, Math.round(nowMs())) + HOUR_MS);
    return { fromMs: atMs - AROUND_MS, toMs };
  }, [observedAtMs]);
  const { data, error } = useApi(getTrend, { params: check, query: period }, { still: true });
  const isRate = !!abnormal?.startsWith('rate_');
  const series = useMemo(() => {
    const [latest] = data ? seriesOf(data) : [];
    return latest && isRate ? perDaySeries(latest) : latest;
  }, [data, isRate]);

  // One reading makes no line, and is above already.
  const [first, second] = series?.points ?? [];
  if (!series || !first || !second) return <Failure error={error} />;
  return (
    <div className="stack">
      <SeriesCard
        name={t(isRate ? 'meter.line.perDay' : 'findings.chart')}
        series={series}
        period={{ fromMs: Math.max(period.fromMs, first.atMs - HOUR_MS), toMs: period.toMs }}
      />
      <Link
        className="screen-only"
        href={`/trends?checklist=${check.checklistId}&check=${check.checkId}`}
      >
        {t('findings.openTrend')}
      </Link>
    </div>
  );
}
