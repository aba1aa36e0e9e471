import type { Assessment } from '../../shared/rounds/assess.ts';
import { defineStrings } from './strings.ts';

export const GAP_KINDS = ['unanswered', 'outOfService', 'notApplicable'] as const;
export type GapCounts = Pick<Assessment, (typeof GAP_KINDS)[number]>;

export const useGapStrings = defineStrings({
  en: {
    incomplete: 'Incomplete',
    unanswered: '{{total}} unanswered',
    outOfService: '{{total}} out of service',
    notApplicable: '{{total}} not applicable',
  },
  zh: {
    incomplete: '未完成（有漏项）',
    unanswered: '{{total}} 项未填写',
    outOfService: '{{total}} 项已停用',
    notApplicable: '{{total}} 项不适用',
  },
});

/** Gives "2 unanswered · 5 out of service", leaving out the kinds of gap that a round has none of. */
export function useGapsText(): (counts: Partial<GapCounts>) => string {
  const t = useGapStrings();
  return (counts) =>
    GAP_KINDS.flatMap((kind) => (counts[kind] ? t(kind, { total: counts[kind] }) : [])).join(' · ');
}
