import { weekdayFrom } from '../../../shared/schedules/long-repeat.ts';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import type { Plan } from '../../../shared/schedules/schedule.ts';
import type { ScheduleWindow } from '../../../shared/windows/window.ts';
import { windowsOf } from '../../../shared/windows/windows.ts';
import type { Words } from '../../../shared/words/words.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { saveSchedule } from '../../features/schedules/schedules.ts';
import type { Sample } from './scenes.ts';

const TUESDAY = 2;

function eachShift(t: Words): Plan {
  return {
    name: t('sample.schedule.shift'),
    repeat: {
      kind: 'shifts',
      shifts: [
        { name: t('repeat.dayShift'), from: '06:00', to: '18:00' },
        { name: t('repeat.nightShift'), from: '18:00', to: '06:00' },
      ],
    },
    dueMinutes: 360,
    graceMinutes: 120,
  };
}

function eachDay(t: Words): Plan {
  return {
    name: t('sample.schedule.day'),
    repeat: { kind: 'daily', time: '07:00' },
    graceMinutes: 120,
    crew: t('sample.crew'),
  };
}

function eachWeek(t: Words): Plan {
  return {
    name: t('sample.schedule.week'),
    repeat: { kind: 'weekly', weekdays: [1], time: '09:00' },
    openMinutes: 480,
    graceMinutes: 120,
  };
}

/** It starts on the next first Tuesday, at most five weeks away, so it is always within its notice. */
function eachQuarter(t: Words, nowMs: number, timeZone: string): Plan {
  const today = dateAt(nowMs, timeZone);
  const first = today.with({ day: 1 });
  const month = weekdayFrom(first, TUESDAY).day > today.day ? first : first.add({ months: 1 });
  const on = { week: 1, weekday: TUESDAY } as const;
  return {
    name: t('sample.schedule.quarter'),
    repeat: { kind: 'months', every: 3, start: month.toString(), time: '08:00', on },
    openMonths: 1,
    graceMinutes: 120,
    noticeDays: 42,
    crew: t('sample.crew'),
  };
}

export async function addSampleSchedules(
  write: SiteWrite,
  { checklist, boilerHouse, nowMs, t }: Pick<Sample, 'checklist' | 'boilerHouse' | 'nowMs' | 't'>,
  timeZone: string,
): Promise<Pick<Sample, 'shifts' | 'days' | 'weeks'>> {
  async function add(checklistId: string, plan: Plan): Promise<ScheduleWindow[]> {
    const input = { basedOn: 0, checklistId, status: 'active', plan } as const;
    return windowsOf(await saveSchedule(write, write.newId(), input), write.nowMs, nowMs)
      .filter(({ optional, closesAtMs }) => !optional && closesAtMs <= nowMs)
      .reverse();
  }
  const shifts = await add(checklist.id, eachShift(t));
  const days = await add(boilerHouse.daily.id, eachDay(t));
  const weeks = await add(boilerHouse.weekly.id, eachWeek(t));
  await add(boilerHouse.quarterly.id, eachQuarter(t, nowMs, timeZone));
  return { shifts, days, weeks };
}
