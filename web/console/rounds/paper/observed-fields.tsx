import type { ReactNode } from 'react';
import { Temporal } from 'temporal-polyfill';
import { listOperators } from '../../../../shared/operators/api.ts';
import { EARLIEST_PAPER_MS } from '../../../../shared/rounds/paper.ts';
import { DAY_MS } from '../../../../shared/time.ts';
import { Input, Tick } from '../../../ui/field.tsx';
import { useNow, useTimeText } from '../../../ui/time.ts';
import { useWords } from '../../../ui/words.ts';
import { useApi, useSite } from '../../api.ts';
import { FILLED } from '../../shell/form.tsx';

/** Paper is usually typed in within days, so an older date is more often a slip. */
const USUAL_WAIT_MS = 14 * DAY_MS;

/** As a `datetime-local` field holds it. */
export function localText(atMs: number, timeZone: string): string {
  const zoned = Temporal.Instant.fromEpochMilliseconds(atMs).toZonedDateTimeISO(timeZone);
  return zoned.toPlainDateTime().toString({ smallestUnit: 'minute' });
}

/** Undefined while the field is empty, or holds a year of five digits. */
export function localTimeMs(text: string, timeZone: string): number | undefined {
  if (!/^\d{4}-/.test(text)) return undefined;
  return Temporal.PlainDateTime.from(text).toZonedDateTime(timeZone).epochMilliseconds;
}

interface ObservedFieldsProps {
  observedBy: string | undefined;
  observedAt: string;
  onTime(observedAt: string): void;
  /** Of the scheduled round that it goes into. */
  opensAtMs?: number;
}

/** The fields `observedBy` and `observedAt`. An unlikely date must be ticked as meant. */
export function ObservedFields({
  observedBy,
  observedAt,
  onTime,
  opensAtMs,
}: ObservedFieldsProps): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const { date, dateTime, span } = useTimeText();
  const operators = useApi(listOperators, {}, { still: true }).data ?? [];
  const nowMs = useNow();
  const atMs = localTimeMs(observedAt, timeZone);

  function doubt(): string | undefined {
    if (atMs === undefined || atMs < EARLIEST_PAPER_MS) return undefined;
    if (opensAtMs !== undefined && atMs < opensAtMs)
      return t('paper.beforeWindow', { time: dateTime(opensAtMs) });
    return nowMs - atMs > USUAL_WAIT_MS
      ? t('paper.longAgo', { date: date(atMs), span: span(nowMs - atMs) })
      : undefined;
  }
  const question = doubt();
  return (
    <>
      <Input
        label={t('paper.observedBy')}
        name="observedBy"
        list="observers"
        defaultValue={observedBy}
        maxLength={100}
        autoComplete="off"
        {...FILLED}
      />
      <datalist id="observers">
        {operators.map(({ id, name }) => (
          <option key={id} value={name} />
        ))}
      </datalist>
      <Input
        label={t('paper.observedAt')}
        hint={t('paper.zone', { zone: timeZone })}
        name="observedAt"
        type="datetime-local"
        value={observedAt}
        onChange={(event) => onTime(event.target.value)}
        min={localText(EARLIEST_PAPER_MS + DAY_MS, timeZone)}
        max={localText(nowMs, timeZone)}
        required
        data-stop
      />
      {question && <Tick key={observedAt} label={question} required data-stop />}
    </>
  );
}
