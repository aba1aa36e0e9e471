import type { Assessment } from '../../shared/rounds/assess.ts';
import { useWords } from './words.ts';

export const GAP_KINDS = ['unanswered', 'outOfService', 'notApplicable'] as const;
export type GapCounts = Pick<Assessment, (typeof GAP_KINDS)[number]>;

/** Gives "2 unanswered · 5 out of service", leaving out the kinds of gap that a round has none of. */
export function useGapsText(): (counts: Partial<GapCounts>) => string {
  const t = useWords();
  return (counts) =>
    GAP_KINDS.flatMap((kind) =>
      counts[kind] ? t(`gap.count.${kind}`, { total: counts[kind] }) : [],
    ).join(' · ');
}
