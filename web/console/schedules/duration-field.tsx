import { type ReactNode, useState } from 'react';
import { MAX_WINDOW_MONTHS } from '../../../shared/schedules/schedule.ts';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { Options } from '../shell/options.tsx';

const MINUTES_IN = { days: 24 * 60, hours: 60, minutes: 1 };
const FIXED_UNITS = ['days', 'hours', 'minutes'] as const;
type Unit = (typeof FIXED_UNITS)[number] | 'months';

/** At most one of the two. */
export interface Duration {
  minutes?: number;
  months?: number;
}

interface DurationFieldProps {
  label: string;
  hint: string;
  /** In minutes. */
  least: number;
  most: number;
  required?: boolean;
  /** Calendar months are offered too, and an empty field starts in days. */
  long?: boolean;
  value: Duration;
  onChange(value: Duration): void;
}

function typedOf({ minutes, months }: Duration, long = false): { unit: Unit; amount: string } {
  if (months) return { unit: 'months', amount: String(months) };
  const usual = long ? 'days' : 'hours';
  const unit = FIXED_UNITS.find((each) => minutes && minutes % MINUTES_IN[each] === 0) ?? usual;
  return { unit, amount: minutes === undefined ? '' : String(minutes / MINUTES_IN[unit]) };
}

export function DurationField(props: DurationFieldProps): ReactNode {
  const { label, hint, least, most, required, long, value, onChange } = props;
  const t = useWords();
  const [typed, setTyped] = useState(() => typedOf(value, long));

  function change(unit: Unit, amount: string): void {
    setTyped({ unit, amount });
    if (amount === '') onChange({});
    else if (unit === 'months') onChange({ months: Number(amount) });
    else onChange({ minutes: Math.round(Number(amount) * MINUTES_IN[unit]) });
  }

  const limits =
    typed.unit === 'months'
      ? { step: 1, min: 1, max: MAX_WINDOW_MONTHS }
      : { step: 'any', min: least / MINUTES_IN[typed.unit], max: most / MINUTES_IN[typed.unit] };
  const units: Unit[] = long ? ['months', ...FIXED_UNITS] : [...FIXED_UNITS];
  return (
    <div className="duration-field">
      <Input
        {...{ label, hint, required, ...limits }}
        type="number"
        value={typed.amount}
        onChange={({ target }) => change(typed.unit, target.value)}
      />
      <select
        aria-label={t('schedules.unitOf', { label })}
        value={typed.unit}
        onChange={({ target }) => change(target.value as Unit, typed.amount)}
      >
        <Options of={units} text={(unit) => t(`schedules.unit.${unit}`)} />
      </select>
    </div>
  );
}
