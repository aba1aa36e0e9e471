import type { Equipment } from '../../../shared/equipment/equipment.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import { type Derived, keyedBy, type Store } from '../../core/sync/store.ts';
import { readRegister } from './read-register.ts';
import { equipment } from './tables.ts';

const entry: Store<Equipment, typeof equipment> = {
  ...keyedBy(equipment, 'id'),
  toRow: ({ entry }) => entry,
  toRecord: (entry, { siteId, key: id, seq }) => ({ siteId, id, seq, entry }),
};

const register: Derived<Register> = { derive: readRegister };

export const equipmentStores = { equipment: entry, register };
