import { randomUUID } from 'node:crypto';
import type { Check } from '../../../../shared/checklists/checklist.ts';
import {
  addEquipment,
  type Edit,
  editEquipment,
  listEquipment,
  mergeEquipment,
} from '../../../../shared/register/api.ts';
import type { Plant } from '../../../testing/plant.ts';

const status = (label: string): Check => ({ id: randomUUID(), label, kind: 'status' });
const reading = (label: string, unit: string): Check => ({
  ...{ id: randomUUID(), label, kind: 'reading' },
  ...{ unit, normal: { min: 2, max: 8 } },
});

/** One pump, with no code, on a daily and a weekly list. Its temperatures differ in their unit. */
export async function pumpSite(server: { plant(): Promise<Plant> }) {
  const plant = await server.plant();
  const { console } = plant;

  async function publish(title: string, unit: string, others: Check[] = []) {
    const checks = [status('Seal'), reading('Pressure', 'bar'), reading('Temperature', unit)];
    const pump = { id: randomUUID(), title: 'Feed pump', checks };
    const rest = others.map((check) => ({ id: randomUUID(), title: 'Boiler', checks: [check] }));
    const version = await plant.publish({ title, sections: [pump, ...rest] });
    const [seal, pressure] = checks.map(({ id }) => id) as [string, string];
    return { ...version, sectionId: pump.id, seal, pressure };
  }

  const list = () => console.call(listEquipment);
  return {
    ...plant,
    daily: await publish('Daily', '°C', [{ ...status('Flame'), equipmentCode: 'B-1' }]),
    weekly: await publish('Weekly', '°F'),
    list,
    entry: async (id: string) => (await list()).find((each) => each.id === id),
    add: async (name: string, more: { code?: string; parentId?: string } = {}) =>
      (await console.call(addEquipment, { body: { name, ...more } })).id,
    edit: (id: string, to: Edit['to'], from?: Edit['from']) =>
      console.call(editEquipment, { body: { edits: [{ id, to, from }] } }),
    merge: (id: string, intoId: string) =>
      console.call(mergeEquipment, { body: { ids: [id], intoId } }),
  };
}
