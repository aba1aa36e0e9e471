import * as z from 'zod';
import { MAX_LENGTHS } from '../../checklists/checklist.ts';
import { type Equipment, equipmentSchema } from '../../equipment/equipment.ts';
import type { Register } from '../../equipment/register.ts';
import { MAX_DEPTH } from '../../register/faults.ts';
import { filledText } from '../../text.ts';

const { name, code, type, tags, documents } = equipmentSchema.shape;

/** What a checklist's table says of a machine. What it leaves out stays as it is, and lists add up. */
export const machineSchema = z.object({
  code: code.unwrap(),
  name: name.optional(),
  type,
  /** Outermost first. Each step is a code or a name, and an unknown one becomes a new place. */
  place: z.array(filledText(MAX_LENGTHS.title)).max(MAX_DEPTH).optional(),
  tags,
  documents,
});
export type Machine = z.infer<typeof machineSchema>;

export const FACTS = ['code', 'name', 'type', 'place', 'tags', 'documents'] as const;
export type Fact = (typeof FACTS)[number];

/** A row of the register's own table, where a place may have no code. */
export interface EquipmentRow extends Partial<Machine> {
  id?: string;
  /** The facts that it gives in full, so that a blank clears one. */
  whole?: Fact[];
}

/** Its place is its parent's code, or else the names on the way down from the nearest code. */
export function factsOf(register: Register, entry: Equipment): Partial<Machine> {
  const places = register.lineage(entry.id).slice(1);
  const coded = places.findIndex((place) => place.code);
  const steps = places.slice(0, coded < 0 ? undefined : coded + 1).reverse();
  const { code, name, type, tags, documents } = entry;
  return { code, name, type, place: steps.map((step) => step.code ?? step.name), tags, documents };
}
