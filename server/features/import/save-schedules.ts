import { Problem } from '../../../shared/api/problems.ts';
import type { ScheduleCells } from '../../../shared/import/schedules/cells.ts';
import { matchSchedules } from '../../../shared/import/schedules/plans.ts';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { saveSchedule, schedulesOf } from '../schedules/schedules.ts';

/** Adds or changes the schedules that a checklist's table carries. Saving the same again does nothing. */
export async function saveTableSchedules(
  write: SiteWrite,
  checklistId: string,
  table: ScheduleCells[],
): Promise<void> {
  const { tx, site, nowMs, newId } = write;
  const today = dateAt(nowMs, site.settings.timeZone);
  for (const matched of matchSchedules(table, await schedulesOf(tx, site.id), checklistId, today)) {
    if ('unread' in matched) {
      const { unread, cells } = matched;
      throw new Problem('invalid', `schedules: ${unread} "${cells[unread]}" cannot be read`);
    }
    const { before, plan, status } = matched;
    const input = { basedOn: before?.version ?? 0, checklistId, plan, status };
    await saveSchedule(write, before?.id ?? newId(), input);
  }
}
