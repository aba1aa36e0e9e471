import { and, eq, inArray } from 'drizzle-orm';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import { type Derived, keyedBy, type Store } from '../../core/sync/store.ts';
import { readRegister } from './read-register.ts';
import { equipment, NOT_REMOVED } from './tables.ts';

const entry: Store<Equipment, typeof equipment> = {
  ...keyedBy(equipment, 'id'),
  load: (db, siteId, ids) =>
    db
      .select()
      .from(equipment)
      .where(and(eq(equipment.siteId, siteId), inArray(equipment.id, ids), NOT_REMOVED)),
  workingSet: NOT_REMOVED,
  toRow: ({ entry }) => entry,
  toRecord: (entry, { siteId, key: id, seq }) => ({ siteId, id, seq, entry }),
};

const register: Derived<Register> = { derive: readRegister };

export const equipmentStores = { equipment: entry, register };
