import * as z from 'zod';
import { MAX_LENGTHS } from '../../checklists/checklist.ts';
import { equipmentSchema } from '../../equipment/equipment.ts';
import { filledText } from '../../text.ts';

const { id, name, code, type, tags } = equipmentSchema.shape;

/** What a table says about a machine or a place. What it leaves out stays as it is; null is none. */
export const equipmentRowSchema = z.object({
  id: id.optional(),
  code: code.nullable(),
  name: name.optional(),
  type: type.nullable(),
  /** Outermost first. Each step is a code or a name, and an unknown one becomes a new place. */
  place: z.array(filledText(MAX_LENGTHS.title)).max(20).optional(),
  tags,
});
export type EquipmentRow = z.infer<typeof equipmentRowSchema>;

/** In a checklist's table, a machine is known by its code alone, and nothing of it is cleared. */
export const machineSchema = equipmentRowSchema
  .omit({ id: true })
  .extend({ code: code.unwrap(), type });
export type Machine = z.infer<typeof machineSchema>;
