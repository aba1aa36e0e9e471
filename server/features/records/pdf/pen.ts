import type { Credit } from '../../../../shared/answers/answer.ts';
import { marksOf } from '../../../../shared/records/marks.ts';
import { trustedTimeMs } from '../../../../shared/sync/stamp.ts';
import { MINUTE_MS } from '../../../../shared/time.ts';
import type { Words } from '../../../../shared/words/words.ts';
import type { Pages } from './pages.ts';
import type { RoundFile } from './round-file.ts';

/** A shorter delay is ordinary sending, and not worth a word. */
const NOTABLE_DELAY_MS = 10 * MINUTE_MS;

/** A round, and what it is written with. */
export interface Pen extends RoundFile {
  pages: Pages;
  t: Words;
  time(atMs: number): string;
}

function stampParts({ t, time }: Pen, stamp: Credit): [who: string, when: string, ...string[]] {
  const { by, tablet, atMs, receivedAtMs, paper } = stamp;
  const timeMs = trustedTimeMs(stamp);
  const marks = marksOf({ ...stamp, paper: undefined }, t);
  if (paper) {
    const typed = t('pdf.typed', { name: by.name, time: time(receivedAtMs) });
    return [paper.observedBy, time(timeMs), typed, ...marks];
  }
  const delayed = Math.abs(receivedAtMs - timeMs) >= NOTABLE_DELAY_MS;
  return [
    `${by.name}${tablet ? ` (${tablet.name})` : ''}`,
    time(timeMs),
    ...(delayed ? [t('pdf.received', { time: time(receivedAtMs) })] : []),
    ...(timeMs === atMs ? [] : [t('stamp.clockSaid', { time: time(atMs) })]),
    ...marks,
  ];
}

/** For a row. An ordinary answer takes one line. */
export function stampText(pen: Pen, stamp: Credit): string {
  const [who, when, ...rest] = stampParts(pen, stamp);
  return `${who}  ${when}\n${rest.join(' · ')}`.trimEnd();
}

export function stampLine(pen: Pen, label: string, stamp: Credit): string {
  return pen.t('common.labelled', { label, text: stampParts(pen, stamp).join(' · ') });
}
