import type { ReactNode } from 'react';
import { listFindingAlerts } from '../../../shared/alerts/api.ts';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';

/** Who was told of a High finding, and when. */
export function FindingAlerts({ findingId }: { findingId: string }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { data } = useApi(listFindingAlerts, { params: { findingId } });
  if (!data?.length) return null;
  return (
    <section className="card stack">
      <h2>{t('channels.told.title')}</h2>
      <ol className="stack tight wrap-anywhere">
        {data.map(({ seq, atMs, what, channels }) => (
          <li key={seq}>
            <span className="muted">{dateTime(atMs)} · </span>
            {t(`channels.told.${what}`, { names: t.list(channels) })}
          </li>
        ))}
      </ol>
    </section>
  );
}
