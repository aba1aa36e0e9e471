import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { type Place, placesByCheck } from '../../../shared/checklists/places.ts';
import { checklistVersionKey } from '../../../shared/checklists/version-row.ts';
import type { Db } from '../../platform/database.ts';
import { readVersion } from './versions.ts';

export interface IndexedVersion {
  checklist: ChecklistVersion;
  places: Map<string, Place>;
}

export type Catalogue = (
  checklistId: string,
  version: number,
) => Promise<IndexedVersion | undefined>;

/** Reads each checklist version once, for work that meets the same few many times. */
export function catalogue(db: Db, siteId: string): Catalogue {
  const known = new Map<string, IndexedVersion | undefined>();
  return async (checklistId, version) => {
    const key = checklistVersionKey(checklistId, version);
    if (!known.has(key)) {
      const checklist = await readVersion(db, siteId, checklistId, version);
      known.set(key, checklist && { checklist, places: placesByCheck(checklist) });
    }
    return known.get(key);
  };
}
