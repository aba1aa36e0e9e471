import type { Credit } from '../../../../shared/answers/answer.ts';
import { marksOf } from '../../../../shared/records/marks.ts';
import type { Words } from '../../../../shared/records/words.ts';
import { trustedTimeMs } from '../../../../shared/sync/stamp.ts';
import { MINUTE_MS } from '../../../../shared/time.ts';
import type { Pages } from './pages.ts';
import type { RoundFile } from './round-file.ts';
import type { pdfWordsIn } from './words.ts';

/** A shorter delay is ordinary sending, and not worth a word. */
const NOTABLE_DELAY_MS = 10 * MINUTE_MS;

/** A round, and what it is written with. */
export interface Pen extends RoundFile {
  pages: Pages;
  t: Words;
  say: ReturnType<typeof pdfWordsIn>;
  time(atMs: number): string;
}

export function stampText({ t, say, time }: Pen, stamp: Credit): string {
  const { by, tablet, atMs, receivedAtMs, paper } = stamp;
  const timeMs = trustedTimeMs(stamp);
  const marks = marksOf({ ...stamp, paper: undefined }, t);
  if (paper) {
    const typed = say('typed', { name: by.name, time: time(receivedAtMs) });
    return [paper.observedBy, time(timeMs), typed, ...marks].join('\n');
  }
  const delayed = Math.abs(receivedAtMs - timeMs) >= NOTABLE_DELAY_MS;
  return [
    `${by.name}${tablet ? ` (${tablet.name})` : ''}\n${time(timeMs)}`,
    ...(delayed ? [say('received', { time: time(receivedAtMs) })] : []),
    ...(timeMs === atMs ? [] : [say('clockSaid', { time: time(atMs) })]),
    ...marks,
  ].join('\n');
}

export function stampLine(pen: Pen, label: string, stamp: Credit): string {
  return `${label}: ${stampText(pen, stamp).replaceAll('\n', ' · ')}`;
}
