import { lazy, type ReactNode, Suspense } from 'react';
import type { Round } from '../../../shared/rounds/round.ts';

// Counting whole rounds, and the words for it, stay out of the first load.
const AssessedRound = lazy(() => import('./assessed-round.tsx'));

export function RoundTile({ round }: { round: Round }): ReactNode {
  return (
    <Suspense>
      <AssessedRound round={round} />
    </Suspense>
  );
}
