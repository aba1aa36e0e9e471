import type { UseQueryResult } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';

/** For a view that is not kept live: when it was read, and a way to read it again. */
export function AsOf({ query }: { query: UseQueryResult<unknown> }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  if (query.data === undefined) return null;
  return (
    <div className="row muted small">
      {t('common.asOf', { time: dateTime(query.dataUpdatedAt) })}
      <Button
        look="quiet"
        className="screen-only"
        icon={RefreshCw}
        aria-disabled={query.isFetching}
        onClick={() => query.refetch({ cancelRefetch: false })}
      >
        {t('common.refresh')}
      </Button>
    </div>
  );
}
