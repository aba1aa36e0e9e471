import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { isLongKind } from '../../../shared/schedules/repeat-kinds.ts';
import {
  HOUR_STEPS,
  LAST_DAY,
  MAX_SHIFTS,
  type Repeat,
  type Shift,
} from '../../../shared/schedules/schedule.ts';
import { weekdayName } from '../../../shared/time.ts';
import { Button } from '../../ui/button.tsx';
import { Input, Select, Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { FieldGroup } from '../shell/form.tsx';
import { Options } from '../shell/options.tsx';
import { EVERY_DAY, hasWeekdays, keyed, type RepeatDraft } from './draft.ts';
import { LongFields } from './long-fields.tsx';

const KINDS: Repeat['kind'][] = [
  'hours',
  'times',
  'shifts',
  'daily',
  'weekly',
  'monthly',
  'days',
  'weeks',
  'months',
  'years',
];
const USUAL_EVERY = { days: 2, weeks: 2, months: 3, years: 1 };
const DAYS = Array.from({ length: LAST_DAY }, (_, index) => index + 1);

interface FieldsProps {
  draft: RepeatDraft;
  change(part: Partial<RepeatDraft>): void;
}

function Shifts({ draft: { shifts }, change }: FieldsProps): ReactNode {
  const t = useWords();
  const field = (shift: Shift, name: keyof Shift): object => ({
    required: true,
    value: shift[name],
    onChange: ({ target: { value } }: { target: HTMLInputElement }) =>
      change({
        shifts: shifts.map((each) => (each === shift ? { ...each, [name]: value } : each)),
      }),
  });
  const added = { name: '', from: shifts.at(-1)?.to ?? '', to: shifts[0]?.from ?? '' };
  return (
    <>
      {shifts.map((shift, index) => (
        <div key={shift.key} className="shift-fields">
          <Input
            label={t('repeat.shiftName', { number: index + 1 })}
            maxLength={60}
            {...field(shift, 'name')}
          />
          <Input label={t('repeat.from')} type="time" {...field(shift, 'from')} />
          <Input label={t('repeat.to')} type="time" {...field(shift, 'to')} />
          <Button
            look="quiet"
            icon={X}
            aria-label={t('repeat.removeShift', { number: index + 1 })}
            disabled={shifts.length === 1}
            onClick={() => change({ shifts: shifts.filter((each) => each !== shift) })}
          />
        </div>
      ))}
      <div>
        <Button
          icon={Plus}
          disabled={shifts.length >= MAX_SHIFTS}
          onClick={() => change({ shifts: [...shifts, keyed(added)] })}
        >
          {t('repeat.addShift')}
        </Button>
      </div>
    </>
  );
}

function Weekdays({ draft: { weekdays }, change }: FieldsProps): ReactNode {
  const t = useWords();
  const toggle = (day: number): void =>
    change({ weekdays: EVERY_DAY.filter((each) => weekdays.includes(each) !== (each === day)) });
  return (
    <FieldGroup legend={t('repeat.weekdays')}>
      <div className="row">
        {EVERY_DAY.map((day) => (
          <Tick
            key={day}
            label={weekdayName(day, t.language)}
            checked={weekdays.includes(day)}
            onChange={() => toggle(day)}
          />
        ))}
      </div>
    </FieldGroup>
  );
}

export function RepeatFields({ draft, change }: FieldsProps): ReactNode {
  const t = useWords();
  const { kind, weekdays } = draft;

  function changeKind(next: Repeat['kind']): void {
    // A weekly repeat starts with Monday alone, and any other kind with every day.
    if (next === 'weekly' && weekdays.length === EVERY_DAY.length)
      change({ kind: next, weekdays: [1] });
    else {
      const every = isLongKind(next) ? USUAL_EVERY[next] : draft.every;
      change({ kind: next, every, weekdays: kind === 'weekly' ? EVERY_DAY : weekdays });
    }
  }

  return (
    <>
      <Select
        label={t('schedules.repeats')}
        value={kind}
        onChange={({ target }) => changeKind(target.value as Repeat['kind'])}
      >
        <Options of={KINDS} text={(each) => t(`repeat.kind.${each}`)} />
      </Select>
      {kind === 'hours' && (
        <Select
          label={t('repeat.interval')}
          value={draft.everyHours}
          onChange={({ target }) => change({ everyHours: Number(target.value) })}
        >
          <Options of={HOUR_STEPS} text={(count) => t('repeat.everyHours', { count })} />
        </Select>
      )}
      {kind === 'monthly' && (
        <Select
          label={t('repeat.dayOfMonth')}
          hint={t('repeat.dayHint')}
          value={draft.day}
          onChange={({ target }) => change({ day: Number(target.value) })}
        >
          <Options of={DAYS} text={(day) => (day === LAST_DAY ? t('repeat.lastDay') : day)} />
        </Select>
      )}
      {isLongKind(kind) && <LongFields {...{ kind, draft, change }} />}
      {kind === 'times' && (
        <Input
          label={t('repeat.timesLabel')}
          hint={t('repeat.timesHint')}
          required
          value={draft.times}
          onChange={({ target }) => change({ times: target.value })}
        />
      )}
      {kind === 'shifts' && <Shifts draft={draft} change={change} />}
      {kind !== 'times' && kind !== 'shifts' && (
        <Input
          label={t('repeat.time')}
          type="time"
          required
          value={draft.time}
          onChange={({ target }) => change({ time: target.value })}
        />
      )}
      {hasWeekdays(kind) && <Weekdays draft={draft} change={change} />}
    </>
  );
}
