import * as z from 'zod';
import { confirmSchema } from '../answers/answer.ts';
import { endpoint, pageOf, pageQuery } from '../api/endpoint.ts';
import { checkSchema, sectionSchema } from '../checklists/checklist.ts';
import { equipmentIdSchema, equipmentSchema } from '../equipment/equipment.ts';
import { outageSchema } from '../outages/outage.ts';
import { readingSchema } from '../readings/reading.ts';
import { uuid } from '../text.ts';
import { listedEntrySchema } from './api.ts';

const path = '/sites/{siteId}/equipment';
/** An entry's id, that of an entry merged into it, or that of a section which is about it. */
const ofEntry = z.object({ id: equipmentIdSchema });

/** How many of a point's readings its small chart shows. */
export const RECENT_READINGS = 20;

export const findEquipment = endpoint({
  method: 'get',
  path: `${path}/find`,
  summary: 'Find the equipment that an id, a code or tag, or a check stands for',
  access: 'viewer',
  query: z.object({
    id: equipmentIdSchema.optional(),
    code: equipmentSchema.shape.tags.unwrap().element.optional(),
    checklistId: uuid.optional(),
    checkId: uuid.optional(),
  }),
  response: z.object({ entry: equipmentSchema.optional() }),
});

const machineSchema = z.object({
  entry: listedEntrySchema,
  /** What it is in, the outermost first. */
  places: z.array(equipmentSchema),
  inside: z.array(listedEntrySchema),
  /** Each with the checklists whose checks name it. */
  merged: z.array(listedEntrySchema),
});
export type Machine = z.infer<typeof machineSchema>;

export const getMachine = endpoint({
  method: 'get',
  path: `${path}/entry`,
  summary: 'Get an entry with its places, what is inside it and what was merged into it',
  access: 'viewer',
  query: ofEntry,
  response: machineSchema,
});

const answeredSchema = z.object({
  roundId: z.string(),
  /** As it was in the version that was answered. */
  check: checkSchema,
  confirms: z.array(confirmSchema),
});
export type Answered = z.infer<typeof answeredSchema>;

const pointSchema = z.object({
  /** Those in use come first. */
  checks: z.array(
    z.object({
      checklistId: z.string(),
      title: z.string(),
      retired: z.boolean(),
      check: checkSchema,
      /** Only with a relative limit, whose formula names other checks of it. */
      section: sectionSchema.optional(),
      outage: outageSchema.optional(),
    }),
  ),
  latest: answeredSchema.extend({ atMs: z.number(), inConflict: z.boolean() }).optional(),
  /** The last few in its present unit, oldest first. */
  readings: z.array(readingSchema),
});
export type MachinePoint = z.infer<typeof pointSchema>;

export const listPoints = endpoint({
  method: 'get',
  path: `${path}/points`,
  summary: "List an entry's points in their checklists' order, with their latest answers",
  access: 'viewer',
  query: pageQuery.extend(ofEntry.shape),
  response: pageOf(pointSchema),
});

export const listAnswerNotes = endpoint({
  method: 'get',
  path: `${path}/notes`,
  summary: "List the answers on an entry's points that have a note, the last to arrive first",
  access: 'viewer',
  query: pageQuery.extend(ofEntry.shape),
  response: pageOf(answeredSchema),
});
