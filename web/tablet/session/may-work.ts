import type { Operator } from '../../../shared/operators/api.ts';
import { hasEnded } from '../../../shared/operators/end-date.ts';
import { useNow } from '../../ui/time.ts';
import { siteZone } from '../../view/round-state.ts';
import { useSelected } from '../context.ts';

/** An end date goes by the tablet's own clock, so it holds with no signal. */
export function useMayWork(): (operator: Operator) => boolean {
  const timeZone = useSelected(siteZone);
  const nowMs = useNow();
  return (operator) => !operator.disabled && !hasEnded(operator, nowMs, timeZone);
}
