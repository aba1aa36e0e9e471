import { useQuery } from '@tanstack/react-query';
import { getChecklistVersion, listChecklists } from '../../../shared/checklists/api.ts';
import { matchKey } from '../../../shared/equipment/equipment.ts';
import { buildRegister } from '../../../shared/equipment/register.ts';
import { type Fleet, fleetOf } from '../../../shared/equipment-types/fleet.ts';
import { listsOf, type TypeList } from '../../../shared/equipment-types/type-checks.ts';
import { listEquipment } from '../../../shared/register/api.ts';
import { call } from '../../api/call.ts';
import { useSite } from '../api.ts';

export interface TypeView {
  fleet: Fleet;
  /** The checklists in use that have any of its machines. */
  lists: TypeList[];
}

async function readType(siteId: string, type: string): Promise<TypeView> {
  const params = { siteId };
  const entries = await call(listEquipment, { params });
  const ofType = entries.filter((entry) => matchKey(entry.type ?? '') === matchKey(type));
  const ids = new Set(ofType.flatMap(({ checklistIds }) => checklistIds));
  const checklists = await Promise.all(
    (await call(listChecklists, { params }))
      .filter(({ id, retired }) => ids.has(id) && !retired)
      .map(({ id }) => call(getChecklistVersion, { params: { siteId, checklistId: id } })),
  );
  const fleet = fleetOf(buildRegister(checklists, entries), checklists, type);
  return { fleet, lists: listsOf(fleet) };
}

/** Not polled, so that nothing changes under an open form. Publishing on an old version is refused. */
export function useFleet(type: string): { data: TypeView | undefined; error: unknown } {
  const siteId = useSite().id;
  return useQuery({
    queryKey: ['equipment-type', siteId, type],
    queryFn: () => readType(siteId, type),
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    // Its parts are compared by identity.
    structuralSharing: false,
  });
}
