import { and, eq, or, type SQL } from 'drizzle-orm';
import type { Db } from '../../platform/database.ts';
import { namesEquipment } from '../equipment/names-equipment.ts';
import { readRegister } from '../equipment/read-register.ts';
import { findings } from './tables.ts';

/** Matches the findings that were reported on this equipment, and those of its checks. */
export async function onEquipment(db: Db, siteId: string, id: string): Promise<SQL | undefined> {
  const points = (await readRegister(db, siteId)).pointsOn(id);
  const ofChecks = points
    .flatMap(({ checks }) => checks)
    .map(({ checklistId, checkId }) =>
      and(eq(findings.checkId, checkId), eq(findings.checklistId, checklistId)),
    );
  return or(await namesEquipment(db, siteId, findings, id), ...ofChecks);
}
