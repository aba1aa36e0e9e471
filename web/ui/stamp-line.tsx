import { FileText, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Stamp, trustedTimeMs } from '../../shared/sync/stamp.ts';
import { useAnswerStrings } from './answer-text.ts';
import { Badge } from './notice.tsx';
import { defineStrings } from './strings.ts';
import { useTimeText } from './time.ts';

const useStrings = defineStrings({
  en: {
    paper: 'From paper',
    paperLine: 'Observed by {{observer}}, {{observed}} · typed by {{typist}}, {{typed}}',
    clockSaid: 'its clock said {{time}}',
  },
  zh: {
    paper: '纸质补录',
    paperLine: '{{observer}} 于 {{observed}} 巡检 · {{typist}} 于 {{typed}} 录入',
    clockSaid: '其时钟显示 {{time}}',
  },
});

/** Who, on which tablet and when, with any reason to doubt it. */
export function StampLine({ stamp }: { stamp: Stamp }): ReactNode {
  const t = useStrings();
  const flagText = useAnswerStrings();
  const { dateTime } = useTimeText();
  const { by, tablet, atMs, receivedAtMs, paper, flags = [] } = stamp;
  const timeMs = trustedTimeMs(stamp);
  const clockSaid = timeMs !== atMs && t('clockSaid', { time: dateTime(atMs) });
  return (
    <span className="muted small">
      {paper ? (
        <>
          <Badge tone="info" icon={FileText}>
            {t('paper')}
          </Badge>{' '}
          {t('paperLine', {
            observer: paper.observedBy,
            observed: dateTime(timeMs),
            typist: by.name,
            typed: dateTime(receivedAtMs),
          })}
        </>
      ) : (
        [by.name, tablet?.name, dateTime(timeMs), clockSaid].filter(Boolean).join(' · ')
      )}
      {flags.map((flag) => (
        <span key={flag}>
          {' '}
          <Badge tone="warn" icon={TriangleAlert}>
            {flagText(flag)}
          </Badge>
        </span>
      ))}
    </span>
  );
}
