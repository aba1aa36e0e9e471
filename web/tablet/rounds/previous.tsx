import { type ReactNode, useSyncExternalStore } from 'react';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { readingText } from '../../../shared/checklists/value-text.ts';
import { charted } from '../../../shared/readings/charted.ts';
import type { Reading } from '../../../shared/readings/reading.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { nowMs } from '../../ui/clock.ts';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { deferred } from '../deferred.tsx';
import { createSignal } from '../signal.ts';

export const MeterUse = deferred(() => import('./meter-use.tsx'));

const TREND = { width: 64, height: 22, margin: 3 };

export function Trend({ readings }: { readings: number[] }): ReactNode {
  const { width, height, margin } = TREND;
  const [low, high] = [Math.min(...readings), Math.max(...readings)];
  const points = readings.map((reading, index) => [
    margin + (index / (readings.length - 1)) * (width - 2 * margin),
    margin + (high === low ? 0.5 : (high - reading) / (high - low)) * (height - 2 * margin),
  ]);
  const [x, y] = points.at(-1) ?? [];
  return (
    <svg
      className="trend"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={readings.join(', ')}
    >
      <polyline points={points.join(' ')} />
      <circle cx={x} cy={y} r={margin} />
    </svg>
  );
}

/** A round may show hundreds of ages, so they share one timer. */
const minutes = createSignal(undefined);
setInterval(() => minutes.set(undefined), MINUTE_MS);

function Age({ atMs }: Reading): ReactNode {
  const { relative } = useTimeText();
  const ageMinutes = useSyncExternalStore(minutes.subscribe, () =>
    Math.max(0, Math.floor((nowMs() - atMs) / MINUTE_MS)),
  );
  return relative(0, ageMinutes * MINUTE_MS, 'narrow');
}

/** The last reading with its age, and the way that the few before it went. */
export function Previous({ check, earlier }: { check: Check; earlier: Reading[] }): ReactNode {
  const t = useWords();
  const last = earlier.at(-1);
  if (!last) return null;
  const trend = charted(measureOf(check), earlier).readings.map(({ reading }) => reading);
  return (
    <span className="previous">
      {t('round.previous', { reading: readingText(last.reading, last.decimals) })} (
      <Age {...last} />){trend.length > 1 && <Trend readings={trend} />}
    </span>
  );
}
