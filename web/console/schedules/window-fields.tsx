import type { ReactNode } from 'react';
import { noticeDaysOf } from '../../../shared/schedules/long-repeat.ts';
import { isLongKind, takesNotice } from '../../../shared/schedules/repeat-kinds.ts';
import {
  MAX_GRACE_MINUTES,
  MAX_NOTICE_DAYS,
  MAX_WINDOW_MINUTES,
  type Plan,
} from '../../../shared/schedules/schedule.ts';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import type { Draft } from './draft.ts';
import { DurationField } from './duration-field.tsx';

interface WindowFieldsProps {
  /** What the draft comes to. */
  plan: Plan;
  draft: Draft;
  change(part: Partial<Draft>): void;
}

/** When a window shows as coming, is due, closes and is missed. */
export function WindowFields({ plan, draft, change }: WindowFieldsProps): ReactNode {
  const t = useWords();
  const long = isLongKind(draft.repeat.kind);
  const limits = { least: 1, most: MAX_WINDOW_MINUTES, long };
  return (
    <>
      {/* The keys start these afresh when months cease to be on offer. */}
      <DurationField
        key={`due ${long}`}
        label={t('schedules.dueAfter')}
        hint={t('schedules.dueHint')}
        {...limits}
        value={{ minutes: plan.dueMinutes, months: plan.dueMonths }}
        onChange={({ minutes, months }) => change({ dueMinutes: minutes, dueMonths: months })}
      />
      <DurationField
        key={`open ${long}`}
        label={t('schedules.openFor')}
        hint={t(long ? 'schedules.longOpenHint' : 'schedules.openHint')}
        {...limits}
        value={{ minutes: plan.openMinutes, months: plan.openMonths }}
        onChange={({ minutes, months }) => change({ openMinutes: minutes, openMonths: months })}
      />
      <DurationField
        label={t('schedules.grace')}
        hint={t('schedules.graceHint')}
        least={0}
        most={MAX_GRACE_MINUTES}
        required
        value={{ minutes: draft.graceMinutes }}
        onChange={({ minutes }) => change({ graceMinutes: minutes })}
      />
      {takesNotice(draft.repeat.kind) && (
        <Input
          label={t('schedules.notice')}
          hint={t('schedules.noticeHint')}
          type="number"
          min={0}
          max={MAX_NOTICE_DAYS}
          placeholder={String(noticeDaysOf({ repeat: plan.repeat }))}
          value={draft.noticeDays ?? ''}
          onChange={({ target: { value } }) =>
            change({ noticeDays: value === '' ? undefined : Number(value) })
          }
        />
      )}
    </>
  );
}
