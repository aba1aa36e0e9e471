import type { ReactNode } from 'react';
import { chainOf, waitMinutes } from '../../../shared/alerts/chain.ts';
import type { Channel } from '../../../shared/alerts/channel.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';

/** What would happen to a new High finding that nobody marked as seen. */
export function ChainCard({ channels }: { channels: Channel[] }): ReactNode {
  const t = useWords();
  const { first, again, next } = chainOf(channels, 'finding.opened', 'high');
  const names = (step: Channel[]): string => t.list(step.map(({ name }) => name));
  const lines = first.length > 0 ? [t('channels.chain.first', { names: names(first) })] : [];
  let [minutes, before] = [0, again];
  for (const step of again.length > 0 ? [again, ...next] : next) {
    minutes += waitMinutes(before);
    before = step;
    const what = step === again ? 'again' : 'next';
    lines.push(t(`channels.chain.${what}`, { minutes, names: names(step) }));
  }
  if (lines.length === 0) return <Notice tone="warn">{t('channels.chain.nobody')}</Notice>;
  return (
    <section className="card stack tight wrap-anywhere" aria-label={t('channels.chain.title')}>
      <h2>{t('channels.chain.title')}</h2>
      <ol className="stack tight">
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ol>
      <p className="muted">{t(next.length > 0 ? 'channels.chain.stops' : 'channels.chain.ends')}</p>
    </section>
  );
}
