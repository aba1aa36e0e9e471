import { and, eq, inArray, isNotNull, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { SiteTable } from '../../core/sync/store.ts';
import type { Db } from '../../platform/database.ts';
import { readRegister } from './read-register.ts';

/**
 * Matches the records of a table that are about this equipment. A record keeps the id that it was
 * written with, so a merge rewrites nothing, and several ids may stand for one entry.
 */
export async function namesEquipment(
  db: Db,
  siteId: string,
  table: SiteTable & { equipmentId: PgColumn },
  id: string,
): Promise<SQL> {
  const register = await readRegister(db, siteId);
  const standing = (each: string): string => register.get(each)?.id ?? each;
  const used = await db
    .selectDistinct({ id: table.equipmentId })
    .from(table)
    .where(and(eq(table.siteId, siteId), isNotNull(table.equipmentId)));
  const ids = used.map((each) => String(each.id)).filter((each) => standing(each) === standing(id));
  return inArray(table.equipmentId, ids);
}
