import type { ReactNode } from 'react';
import type { Temporal } from 'temporal-polyfill';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/field.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { parseDate } from '../shell/dates.ts';
import './records.css';

const USUAL_DAYS = 30;
const PRESET_DAYS = [7, USUAL_DAYS, 90, 365];

export interface Period {
  from: string;
  to: string;
}

interface Chosen {
  period: Period;
  dayCount: number;
  first: Temporal.PlainDate;
  last: Temporal.PlainDate;
  today: Temporal.PlainDate;
}

/** The days that the address names, in the site's zone; by default the last thirty. */
export function usePeriod(): Chosen {
  const { query } = useAddress();
  const today = dateAt(useNow(), useSite().timeZone);
  const last = parseDate(query.get('to')) ?? today;
  const first = parseDate(query.get('from')) ?? last.subtract({ days: USUAL_DAYS - 1 });
  const period = { from: first.toString(), to: last.toString() };
  return { period, first, last, today, dayCount: first.until(last).days + 1 };
}

export function PeriodFields(): ReactNode {
  const address = useAddress();
  const t = useWords();
  const { period, today } = usePeriod();
  const monthEnd = today.with({ day: 1 }).subtract({ days: 1 });
  const presets = [
    ...PRESET_DAYS.map((days) => ({
      label: t('records.lastDays', { days }),
      from: today.subtract({ days: days - 1 }).toString(),
      to: today.toString(),
    })),
    {
      label: t('records.lastMonth'),
      from: monthEnd.with({ day: 1 }).toString(),
      to: monthEnd.toString(),
    },
  ];
  return (
    <div className="row bottom record-choices">
      {(['from', 'to'] as const).map((end) => (
        <Input
          key={end}
          label={t(`records.period.${end}`)}
          type="date"
          value={address.query.get(end) ?? period[end]}
          onChange={({ target }) => address.go({ [end]: target.value })}
        />
      ))}
      {presets.map(({ label, from, to }) => (
        <Button
          key={label}
          className="screen-only"
          aria-pressed={from === period.from && to === period.to}
          onClick={() => address.go({ from, to })}
        >
          {label}
        </Button>
      ))}
    </div>
  );
}
