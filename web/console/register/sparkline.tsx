import type { ReactNode } from 'react';
import type { Range } from '../../../shared/checks/range.ts';
import type { Reading } from '../../../shared/readings/reading.ts';

const [WIDTH, HEIGHT] = [128, 32];

/** From 0 to 1 between the least and the greatest. Halves keep two huge numbers from overflowing. */
function scaleOf(values: number[]): (value: number) => number {
  const [low, high] = [Math.min(...values) / 2, Math.max(...values) / 2];
  return (value) => (high > low ? Math.min(Math.max((value / 2 - low) / (high - low), 0), 1) : 0.5);
}

/** Readings over time, on a grey band that is their normal range. */
export function Sparkline({
  readings,
  normal,
}: {
  readings: Reading[];
  normal?: Range;
}): ReactNode {
  const limits = [normal?.min, normal?.max].filter((limit) => limit !== undefined);
  const across = scaleOf(readings.map(({ atMs }) => atMs));
  const up = scaleOf([...readings.map(({ reading }) => reading), ...limits]);
  const y = (value: number): number => HEIGHT * (1 - up(value));
  const dots = readings.map(({ atMs, reading }) => [WIDTH * across(atMs), y(reading)]);
  const [top, bottom] = [y(normal?.max ?? Infinity), y(normal?.min ?? -Infinity)];
  return (
    <svg className="sparkline" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
      {limits.length > 0 && <rect y={top} width={WIDTH} height={bottom - top} />}
      <polyline points={dots.join(' ')} />
      <circle cx={dots.at(-1)?.[0]} cy={dots.at(-1)?.[1]} r={2.5} />
    </svg>
  );
}
