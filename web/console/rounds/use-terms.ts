import type { Terms, WindowRef } from '../../../shared/answers/round-ref.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { listSchedules } from '../../../shared/schedules/api.ts';
import { termsOf } from '../../../shared/windows/slots.ts';
import { useApi, useSite } from '../api.ts';

/** Gives the terms for work that is typed into a round. Undefined until the schedules have come. */
export function useTerms(): ((window?: WindowRef, round?: Round) => Terms) | undefined {
  const { timeZone } = useSite();
  const schedules = useApi(listSchedules, {}, { still: true }).data;
  return (
    schedules &&
    ((window, round) => {
      const begun = round?.terms;
      if (begun?.slot) return { timeZone: begun.timeZone, slot: begun.slot };
      return termsOf(window ?? round?.window, schedules, begun?.timeZone ?? timeZone);
    })
  );
}
