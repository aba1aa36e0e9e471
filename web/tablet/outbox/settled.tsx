import { type ReactNode, useEffect, useState } from 'react';
import type { Entry } from '../../store/entry.ts';
import { readSettled } from '../../store/outbox.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useRuntime, useSelected } from '../context.ts';
import { linesOf } from './lines.ts';
import { RequestLine } from './request-line.tsx';

const STEP = 25;

/** The mirror drops a request once the replica reflects it, so these are read from the store. */
export function Settled(): ReactNode {
  const t = useWords();
  const { store } = useRuntime();
  const lastContact = useSelected((mirror) => mirror.link?.lastContact);
  const [limit, setLimit] = useState(STEP);
  const [entries, setEntries] = useState<Entry[]>([]);

  useEffect(() => {
    let wanted = lastContact !== undefined;
    readSettled(store, limit).then(
      (read) => wanted && setEntries(read),
      // The banner reports a failing store, and the next contact reads again.
      () => {},
    );
    return () => {
      wanted = false;
    };
  }, [store, limit, lastContact]);

  const lines = linesOf(entries.filter(({ receipt }) => receipt?.outcome !== 'rejected'));
  if (entries.length === 0) return null;
  return (
    <section className="stack" aria-label={t('outbox.settled')}>
      <h2>{t('outbox.settled')}</h2>
      <ul className="stack">
        {lines.map((line) => (
          <RequestLine key={line.key} line={line} />
        ))}
      </ul>
      {entries.length >= limit && (
        <Button onClick={() => setLimit(limit + STEP)}>{t('common.more')}</Button>
      )}
    </section>
  );
}
