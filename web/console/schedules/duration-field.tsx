import { type ReactNode, useState } from 'react';
import { MAX_MINUTES } from '../../../shared/schedules/schedule.ts';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { Options } from '../shell/options.tsx';

const MINUTES_IN = { days: 24 * 60, hours: 60, minutes: 1 };
type Unit = keyof typeof MINUTES_IN;
const UNITS = Object.keys(MINUTES_IN) as Unit[];

interface DurationFieldProps {
  label: string;
  hint: string;
  least: number;
  required?: boolean;
  minutes: number | undefined;
  onChange(minutes: number | undefined): void;
}

export function DurationField({
  label,
  hint,
  least,
  required,
  minutes,
  onChange,
}: DurationFieldProps): ReactNode {
  const t = useWords();
  const [typed, setTyped] = useState(() => {
    const unit = UNITS.find((each) => minutes && minutes % MINUTES_IN[each] === 0) ?? 'hours';
    return { unit, amount: minutes === undefined ? '' : String(minutes / MINUTES_IN[unit]) };
  });

  function change(unit: Unit, amount: string): void {
    setTyped({ unit, amount });
    onChange(amount === '' ? undefined : Math.round(Number(amount) * MINUTES_IN[unit]));
  }

  return (
    <div className="duration-field">
      <Input
        {...{ label, hint, required }}
        type="number"
        step="any"
        min={least / MINUTES_IN[typed.unit]}
        max={MAX_MINUTES / MINUTES_IN[typed.unit]}
        value={typed.amount}
        onChange={({ target }) => change(typed.unit, target.value)}
      />
      <select
        aria-label={t('schedules.unitOf', { label })}
        value={typed.unit}
        onChange={({ target }) => change(target.value as Unit, typed.amount)}
      >
        <Options of={UNITS} text={(unit) => t(`schedules.unit.${unit}`)} />
      </select>
    </div>
  );
}
