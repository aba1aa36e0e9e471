import { type ReactNode, Suspense } from 'react';
import type { Round } from '../../../shared/rounds/round.ts';
import { onDemand } from '../deferred.tsx';

// Counting whole rounds, and the words for it, stay out of the first load.
const AssessedRound = onDemand(() => import('./assessed-round.tsx'));

export function RoundTile({ round }: { round: Round }): ReactNode {
  return (
    <Suspense>
      <AssessedRound round={round} />
    </Suspense>
  );
}
