import type { ReactNode } from 'react';
import { useWords } from '../../ui/words.ts';
import { useAttention } from './attention.ts';

export function OutboxSummary(): ReactNode {
  const t = useWords();
  return (
    <span className="muted">
      {t(useAttention().total > 0 ? 'outbox.attention' : 'outbox.receipts')}
    </span>
  );
}
