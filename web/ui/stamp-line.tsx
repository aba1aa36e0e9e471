import { FileText, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Stamp, trustedTimeMs } from '../../shared/sync/stamp.ts';
import { Badge } from './notice.tsx';
import { useTimeText } from './time.ts';
import { useWords } from './words.ts';

/** Who, on which tablet and when, with any reason to doubt it. */
export function StampLine({ stamp }: { stamp: Stamp }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { by, tablet, atMs, receivedAtMs, paper, flags = [] } = stamp;
  const timeMs = trustedTimeMs(stamp);
  const clockSaid = timeMs !== atMs && t('stamp.clockSaid', { time: dateTime(atMs) });
  return (
    <span className="muted small">
      {paper ? (
        <>
          <Badge tone="info" icon={FileText}>
            {t('stamp.paper')}
          </Badge>{' '}
          {t('stamp.paperLine', {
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
            {t(`flag.${flag}`)}
          </Badge>
        </span>
      ))}
    </span>
  );
}
