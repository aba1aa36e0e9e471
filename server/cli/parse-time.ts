import { InvalidArgumentError } from 'commander';
import { Temporal } from 'temporal-polyfill';
import { isTimeZone } from '../../shared/time.ts';

/** A time with no zone is refused: a server's clock is often in another zone than the plant's. */
export function parseTime(typed: string): number {
  const time = typed
    .trim()
    .replace(/ ?UTC$/i, 'Z')
    .replace(/ (?=[+[Z-])/, '');
  const zone = /\[(.*)\]$/.exec(time)?.[1];
  if (zone !== undefined && !isTimeZone(zone)) {
    throw new InvalidArgumentError(
      `There is no time zone named "${zone}". Check its spelling: names look like America/Chicago.`,
    );
  }
  try {
    return zone
      ? Temporal.ZonedDateTime.from(time, { disambiguation: 'reject' }).epochMilliseconds
      : Temporal.Instant.from(time).epochMilliseconds;
  } catch {
    const here = Temporal.Now.zonedDateTimeISO();
    const clock = here.toPlainDateTime().toString({ smallestUnit: 'minute' });
    throw new InvalidArgumentError(
      `Give a date and a time with its zone: Z for UTC, an offset, or a name in brackets. On this machine it is now ${clock}${here.offset}, or "${clock}[${here.timeZoneId}]".`,
    );
  }
}
