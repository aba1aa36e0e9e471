import type { Plan } from '../../../shared/schedules/schedule.ts';
import type { ScheduleWindow } from '../../../shared/windows/window.ts';
import { windowsOf } from '../../../shared/windows/windows.ts';
import type { Words } from '../../../shared/words/words.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { saveSchedule } from '../../features/schedules/schedules.ts';
import type { Sample } from './scenes.ts';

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

function eachWeek(t: Words): Plan {
  return {
    name: t('sample.schedule.week'),
    repeat: { kind: 'weekly', weekdays: [1], time: '09:00' },
    openMinutes: 480,
    graceMinutes: 120,
  };
}

export async function addSampleSchedules(
  write: SiteWrite,
  checklistId: string,
  untilMs: number,
  t: Words,
): Promise<Pick<Sample, 'shifts' | 'weeks'>> {
  async function add(plan: Plan): Promise<ScheduleWindow[]> {
    const input = { basedOn: 0, checklistId, status: 'active', plan } as const;
    return windowsOf(await saveSchedule(write, write.newId(), input), write.nowMs, untilMs)
      .filter(({ optional, closesAtMs }) => !optional && closesAtMs <= untilMs)
      .reverse();
  }
  return { shifts: await add(eachShift(t)), weeks: await add(eachWeek(t)) };
}
