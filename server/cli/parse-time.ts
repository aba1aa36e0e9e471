import { InvalidArgumentError } from 'commander';
import { Temporal } from 'temporal-polyfill';

/** A time with no zone is refused: a server's clock is often in another zone than the plant's. */
export function parseTime(typed: string): number {
  const time = typed
    .trim()
    .replace(/ ?UTC$/i, 'Z')
    .replace(/ (?=[+[Z-])/, '');
  try {
    return time.endsWith(']')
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
