import { type ReactNode, Suspense, useState } from 'react';
import type { Round } from '../../../shared/rounds/round.ts';
import { useSelected } from '../context.ts';
import { onDemand } from '../deferred.tsx';

// Time zone arithmetic is large, and stays out of the first load.
const WindowList = onDemand(() => import('./window-list.tsx'));

interface DueRounds {
  list: ReactNode;
  /** True if the home screen can leave this round to `list`, or nobody has started it. */
  lists(round: Round): boolean;
}

export function useDueRounds(): DueRounds {
  const scheduled = useSelected((mirror) => mirror.rows('schedule').length > 0);
  const [roundIds, setRoundIds] = useState<string>();
  return {
    list: <Suspense>{scheduled && <WindowList onList={setRoundIds} />}</Suspense>,
    lists: ({ id, window, unwalked }) =>
      !!unwalked || (scheduled && !!window && (roundIds?.includes(id) ?? true)),
  };
}
