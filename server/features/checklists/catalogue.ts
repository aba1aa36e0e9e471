import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { localise } from '../../../shared/checklists/localise.ts';
import { type Place, placesByCheck } from '../../../shared/checklists/places.ts';
import { checklistVersionKey } from '../../../shared/checklists/version-row.ts';
import type { Language } from '../../../shared/words/languages.ts';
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

/**
 * Reads each checklist version once, for work that meets the same few many times.
 * With a `language`, their texts are those that its readers see.
 */
export function catalogue(db: Db, siteId: string, language?: Language): Catalogue {
  const known = new Map<string, IndexedVersion | undefined>();
  return async (checklistId, version) => {
    const key = checklistVersionKey(checklistId, version);
    if (!known.has(key)) {
      const stored = await readVersion(db, siteId, checklistId, version);
      const checklist = stored && language ? localise(stored, language) : stored;
      known.set(key, checklist && { checklist, places: placesByCheck(checklist) });
    }
    return known.get(key);
  };
}
