import { type ReactNode, useEffect, useRef } from 'react';
import uPlot from 'uplot';
import { DAY_MS } from '../../../shared/time.ts';
import { bandsOf, extentOf } from '../../../shared/trends/bands.ts';
import { inUnit, type Series } from '../../../shared/trends/series.ts';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { colour, drawAbnormal, drawBands, drawCriticalLimits } from './draw.ts';
import 'uplot/dist/uPlot.min.css';

const HEIGHT_PX = 320;

const AXIS: uPlot.Axis = {
  font: '14px system-ui, sans-serif',
  stroke: () => colour('muted'),
  grid: { stroke: () => colour('line'), width: 1 },
  ticks: { show: false },
};

interface ChartProps {
  series: Series;
  name: string;
  fromMs: number;
  toMs: number;
}

export default function Chart({ series, name, fromMs, toMs }: ChartProps): ReactNode {
  const t = useWords();
  const { time, dateTime } = useTimeText();
  const { timeZone } = useSite();
  const holder = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    const { points, limits } = series;
    const bands = bandsOf(limits, fromMs, toMs);
    const criticalBands = bandsOf(limits, fromMs, toMs, 'critical');
    const day = new Intl.DateTimeFormat(t.language, { timeZone, month: 'short', day: 'numeric' });
    const tick = (atMs: number, stepMs: number): string =>
      stepMs < DAY_MS ? `${time(atMs)}\n${day.format(atMs)}` : day.format(atMs);
    const size = (): { width: number; height: number } => ({
      width: element.clientWidth,
      height: HEIGHT_PX,
    });

    const plot = new uPlot(
      {
        ...size(),
        ms: 1,
        tzDate: (atMs) => uPlot.tzDate(new Date(atMs), timeZone),
        scales: {
          y: {
            range: uPlot.rangeNum(...extentOf(series, [...bands, ...criticalBands]), 0.15, true),
          },
        },
        axes: [
          {
            ...AXIS,
            space: 90,
            values: (_, ticks, __, ___, stepMs) => ticks.map((atMs) => tick(atMs, stepMs)),
          },
          // uPlot would write 18400 as the browser does, which in Spain is "18.400".
          { ...AXIS, size: 70, values: (_, ticks) => ticks.map(String) },
        ],
        series: [
          { label: t('trends.time'), value: (_, atMs) => (atMs === null ? '–' : dateTime(atMs)) },
          {
            label: t('term.reading'),
            value: (_, reading) => (reading === null ? '–' : inUnit(reading, series)),
            stroke: () => colour('accent'),
            width: 2,
            points: { fill: () => colour('accent') },
          },
        ],
        hooks: {
          drawClear: [(self) => drawBands(self, bands)],
          draw: [
            (self) => drawCriticalLimits(self, criticalBands),
            (self) => drawAbnormal(self, points),
          ],
        },
      },
      // The empty ends make the whole period the view that a double click goes back to.
      [
        [fromMs, ...points.map(({ atMs }) => atMs), toMs],
        [null, ...points.map(({ reading }) => reading), null],
      ],
      element,
    );

    const resizing = new ResizeObserver(() => plot.setSize(size()));
    resizing.observe(element);
    const dark = matchMedia('(prefers-color-scheme: dark)');
    const redraw = (): void => plot.redraw(false);
    dark.addEventListener('change', redraw);
    return () => {
      dark.removeEventListener('change', redraw);
      resizing.disconnect();
      plot.destroy();
    };
  }, [series, fromMs, toMs, timeZone, t, time, dateTime]);

  return (
    <div ref={holder} className="trend-chart" role="img" aria-label={t('trends.chart', { name })} />
  );
}
