import { Temporal } from 'temporal-polyfill';
import { useSite } from '../api.ts';

/** The site's time with its offset, as `shiftcheck restore --at` takes it. */
export function useExactTime(smallestUnit: 'second' | 'millisecond'): (atMs: number) => string {
  const { timeZone } = useSite();
  return (atMs) =>
    Temporal.Instant.fromEpochMilliseconds(atMs).toString({ timeZone, smallestUnit });
}
