import type { StoredEquipment } from '../../../shared/equipment/equipment.ts';
import { type Plan, planEntries } from '../../../shared/register/plan.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { latestVersions, storedEntries } from '../equipment/read-register.ts';
import { equipment } from '../equipment/tables.ts';
import { followRegister } from '../outages/outages.ts';
import { eventOf } from './log-entry.ts';

/** The digests of rows that are saved together go on one event, which should stay small. */
const ROWS_AT_ONCE = 200;

/**
 * Every change that the console makes to the register. Give whole entries, made from `readRegister`
 * in the same write. Those that are as they were cost nothing, and one fault refuses them all.
 */
export async function saveEntries(write: SiteWrite, entries: StoredEquipment[]): Promise<Plan> {
  const { tx, site } = write;
  const latest = await latestVersions(tx, site.id);
  const plan = planEntries(latest, await storedEntries(tx, site.id), entries);
  for (let start = 0; start < plan.steps.length; start += ROWS_AT_ONCE) {
    const rows = plan.steps.slice(start, start + ROWS_AT_ONCE).map((step) => {
      const { entry } = step;
      return { id: entry.id, entry, seq: write.append(eventOf(step, plan)) };
    });
    await write.save(equipment, rows);
  }
  await followRegister(write);
  return plan;
}
