import type { Plan } from '../../../shared/schedules/schedule.ts';
import type { ScheduleWindow } from '../../../shared/windows/window.ts';
import { windowsOf } from '../../../shared/windows/windows.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { saveSchedule } from '../../features/schedules/schedules.ts';
import type { Sample } from './scenes.ts';

const EACH_SHIFT: Plan = {
  name: 'Shift round (每班巡检)',
  repeat: {
    kind: 'shifts',
    shifts: [
      { name: 'Day 白班', from: '06:00', to: '18:00' },
      { name: 'Night 夜班', from: '18:00', to: '06:00' },
    ],
  },
  dueMinutes: 360,
  graceMinutes: 120,
};

const EACH_WEEK: Plan = {
  name: 'Weekly walk-down (每周巡检)',
  repeat: { kind: 'weekly', weekdays: [1], time: '09:00' },
  openMinutes: 480,
  graceMinutes: 120,
};

export async function addSampleSchedules(
  write: SiteWrite,
  checklistId: string,
  untilMs: number,
): Promise<Pick<Sample, 'shifts' | 'weeks'>> {
  async function add(plan: Plan): Promise<ScheduleWindow[]> {
    const input = { basedOn: 0, checklistId, status: 'active', plan } as const;
    return windowsOf(await saveSchedule(write, write.newId(), input), write.nowMs, untilMs)
      .filter(({ optional, closesAtMs }) => !optional && closesAtMs <= untilMs)
      .reverse();
  }
  return { shifts: await add(EACH_SHIFT), weeks: await add(EACH_WEEK) };
}
