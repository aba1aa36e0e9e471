import type { ReactNode } from 'react';
import { listRejected } from '../../../shared/protocol/api.ts';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { usePages } from '../api.ts';
import { NeedsCard } from '../restores/needs-card.tsx';
import { Heading } from '../shell/heading.tsx';
import { Listed } from '../shell/loaded.tsx';
import { RejectedLine } from './rejected-line.tsx';

export function Rejected(): ReactNode {
  const t = useWords();
  const query = usePages(listRejected, { query: { limit: 200 } });
  return (
    <>
      <Heading title={t('rejected.title')} lead={t('rejected.lead')} />
      <NeedsCard withRefused />
      <Listed
        query={query}
        empty={<Empty title={t('rejected.none')}>{t('rejected.noneLead')}</Empty>}
      >
        {(items) => (
          <ul className="stack">
            {items.map((rejected) => (
              <li key={rejected.receipt.seq} className="card">
                <RejectedLine rejected={rejected} />
              </li>
            ))}
          </ul>
        )}
      </Listed>
    </>
  );
}
