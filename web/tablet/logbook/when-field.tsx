import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { nowMs } from '../../ui/clock.ts';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { STEPS, stepTime } from './step-time.ts';
import '../../ui/logbook/logbook.css';

interface WhenFieldProps {
  /** Undefined is now. */
  atMs: number | undefined;
  onChange(atMs: number | undefined): void;
}

/** Large buttons, since the system's picker is too fine for gloves and knows no site's zone. */
export function WhenField({ atMs, onChange }: WhenFieldProps): ReactNode {
  const t = useWords();
  const { time, dateTime } = useTimeText();
  const presentMs = useNow();
  const isNow = atMs === undefined || dateTime(atMs) === dateTime(presentMs);
  const now = t('common.aside', { text: t('logbook.now'), aside: time(presentMs) });

  function step(minutes: number): ReactNode {
    const [count, unit] = minutes % 60 === 0 ? [minutes / 60, 'hour'] : [minutes, 'minute'];
    return (
      <Button
        key={minutes}
        disabled={minutes > 0 && isNow}
        onClick={() => onChange(stepTime(atMs, minutes, nowMs()))}
      >
        {minutes < 0 ? '−' : '+'}
        {Math.abs(count).toLocaleString(t.language, { style: 'unit', unit })}
      </Button>
    );
  }

  return (
    <fieldset className="stack logbook-when" aria-label={t('logbook.when')}>
      <div className="row">
        <output className="logbook-time grow">
          {t('common.labelled', {
            label: t('logbook.when'),
            text: isNow ? now : dateTime(atMs),
          })}
        </output>
        <Button disabled={isNow} onClick={() => onChange(undefined)}>
          {t('logbook.now')}
        </Button>
      </div>
      <div className="logbook-steps">{STEPS.map((minutes) => step(-minutes))}</div>
      <div className="logbook-steps">{STEPS.map(step)}</div>
    </fieldset>
  );
}
