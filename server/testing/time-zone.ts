import { dateAt } from '../../shared/schedules/recurrence.ts';
import { wallClock } from '../../shared/time.ts';

/**
 * A zone, with no summer time, whose clocks show this hour now. A test cannot set the clocks of a
 * service worker and a server process, but with this it knows the time of day at its site.
 */
export function zoneWhereItIs(hour: number): string {
  const hoursAhead = ((hour - new Date().getUTCHours() + 35) % 24) - 11;
  // These names have their signs the other way round.
  return `Etc/GMT${hoursAhead > 0 ? '-' : '+'}${Math.abs(hoursAhead)}`;
}

/** As a field for a date and time takes it. */
export function typedTime(atMs: number, timeZone: string): string {
  return `${dateAt(atMs, timeZone)}T${wallClock(atMs, timeZone).time}`;
}
