import { type ReactNode, useSyncExternalStore } from 'react';
import { readingText } from '../../../shared/checklists/value-text.ts';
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
  return relative(0, ageMinutes * MINUTE_MS);
}

/** The last reading with its age, and the way that the few before it went. */
export function Previous({ earlier }: { earlier: Reading[] }): ReactNode {
  const t = useWords();
  const last = earlier.at(-1);
  if (!last) return null;
  return (
    <span>
      {t('round.previous', { reading: readingText(last.reading, last.decimals) })} (
      <Age {...last} />)
      {earlier.length > 1 && <Trend readings={earlier.map(({ reading }) => reading)} />}
    </span>
  );
}
