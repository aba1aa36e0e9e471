import { Fragment, lazy, type ReactNode, Suspense, useMemo } from 'react';
import type { Place } from '../../../shared/checklists/places.ts';
import { recordedName } from '../../../shared/checklists/told-apart.ts';
import { getTrend } from '../../../shared/trends/api.ts';
import { inUnit, perDaySeries, type Series, seriesOf } from '../../../shared/trends/series.ts';
import { Empty, Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { AsOf } from '../shell/as-of.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { ReadingsTable } from './readings-table.tsx';

const Chart = lazy(() => import('./chart.tsx'));

export interface Period {
  fromMs: number;
  toMs: number;
}

interface SeriesCardProps {
  series: Series;
  name: string;
  period: Period;
}

export function SeriesCard({ series, name, period }: SeriesCardProps): ReactNode {
  const t = useWords();
  const readings = series.points.map(({ reading }) => reading);
  const hasCritical = [...series.points, ...series.limits].some(({ critical }) => critical);
  return (
    <section className="card stack" aria-label={name}>
      <h2>{name}</h2>
      <p>
        {t('trends.summary', {
          count: readings.length,
          abnormal: series.points.filter(({ abnormal }) => abnormal).length,
          low: inUnit(Math.min(...readings), series),
          high: inUnit(Math.max(...readings), series),
        })}
      </p>
      <Suspense fallback={<div className="trend-chart" />}>
        <Chart series={series} name={name} {...period} />
      </Suspense>
      <p className="muted small">
        {t('trends.key')} {hasCritical && t('trends.criticalKey')}
      </p>
    </section>
  );
}

/** A meter's use per day says more than its ever-rising reading, so it comes first. */
function PerDayCard({ series, name, period }: SeriesCardProps): ReactNode {
  const t = useWords();
  const perDay = useMemo(() => perDaySeries(series), [series]);
  if (perDay.points.length === 0) return null;
  return (
    <SeriesCard series={perDay} name={`${name} · ${t('meter.line.perDay')}`} period={period} />
  );
}

interface ReadingsProps {
  checklistId: string;
  place: Place;
  period: Period;
}

/** One check's readings: a chart for each unit that they were taken in, and a table of them all. */
export function Readings({ checklistId, place, period }: ReadingsProps): ReactNode {
  const t = useWords();
  const { section, check } = place;
  // Not polled, since a refresh would undo a zoom.
  const query = useApi(
    getTrend,
    { params: { checklistId, checkId: check.id }, query: period },
    { still: true },
  );
  const all = useMemo(() => (query.data ? seriesOf(query.data) : []), [query.data]);
  const name = `${section.title} · ${recordedName(place)}`;
  const nameOf = ({ unit }: Series): string =>
    all.length === 1 ? name : t(unit ? 'trends.inUnit' : 'trends.noUnit', { name, unit });
  return (
    <>
      <AsOf query={query} />
      <Loaded query={query}>
        {(trend) =>
          all.length === 0 ? (
            <Empty title={t('trends.noPoints')} />
          ) : (
            <>
              {all.length > 1 && <Notice>{t('trends.unitChanged')}</Notice>}
              {all.map((series) => (
                <Fragment key={series.unit}>
                  <PerDayCard series={series} name={nameOf(series)} period={period} />
                  <SeriesCard series={series} name={nameOf(series)} period={period} />
                </Fragment>
              ))}
              <ReadingsTable key={check.id} trend={trend} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
