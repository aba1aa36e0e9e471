import type { ReactNode } from 'react';
import { leastEvery, MAX_EVERY } from '../../../shared/schedules/repeat-kinds.ts';
import { dayText } from '../../../shared/schedules/repeat-text.ts';
import {
  type DayOfMonth,
  LAST_DAY,
  type LongRepeat,
  WEEKS_OF_MONTH,
} from '../../../shared/schedules/schedule.ts';
import { Input, Select } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { DATE_LIMITS } from '../shell/form.tsx';
import { EVERY_DAY, type RepeatDraft } from './draft.ts';

const DAYS_OF_MONTH: DayOfMonth[] = [
  ...WEEKS_OF_MONTH.flatMap((week) => EVERY_DAY.map((weekday) => ({ week, weekday }))),
  ...Array.from({ length: LAST_DAY }, (_, index) => ({ day: index + 1 })),
];

function keyOf(on: DayOfMonth | undefined): string {
  if (!on) return '';
  return 'day' in on ? String(on.day) : `${on.week}/${on.weekday}`;
}

interface LongFieldsProps {
  kind: LongRepeat['kind'];
  draft: RepeatDraft;
  change(part: Partial<RepeatDraft>): void;
}

export function LongFields({ kind, draft, change }: LongFieldsProps): ReactNode {
  const t = useWords();
  const isByMonth = kind === 'months' || kind === 'years';
  return (
    <>
      <Input
        label={t(`repeat.count.${kind}`)}
        type="number"
        required
        min={leastEvery(kind)}
        max={MAX_EVERY[kind]}
        value={draft.every || ''}
        onChange={({ target }) => change({ every: Number(target.value) })}
      />
      <Input
        label={t('repeat.start')}
        hint={t(isByMonth && draft.on ? 'repeat.startMonthHint' : 'repeat.startHint')}
        type="date"
        required
        {...DATE_LIMITS}
        value={draft.start}
        onChange={({ target }) => change({ start: target.value })}
      />
      {isByMonth && (
        <Select
          label={t('repeat.dayOfMonth')}
          hint={t('repeat.dayHint')}
          value={keyOf(draft.on)}
          onChange={({ target }) =>
            change({ on: DAYS_OF_MONTH.find((each) => keyOf(each) === target.value) })
          }
        >
          <option value="">{t('repeat.sameDay')}</option>
          {DAYS_OF_MONTH.map((on) => (
            <option key={keyOf(on)} value={keyOf(on)}>
              {dayText(t, on)}
            </option>
          ))}
        </Select>
      )}
    </>
  );
}
