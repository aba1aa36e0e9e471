import * as z from 'zod';
import { checklistContentSchema, MAX_CHECKS } from '../../checklists/checklist.ts';
import { text, timeOfDay } from '../../text.ts';
import { machineSchema } from '../equipment/row.ts';
import { tableSchedulesSchema } from '../schedules/cells.ts';
import { MAX_MAPPING_BYTES, MAX_MAPPING_MB, savedMappingSchema } from './saved-mapping.ts';

export const SAMPLED_TEXTS = 40;

/** What a checklist keeps of its last import. The sheet is not kept: it may hold passwords. */
export const keptImportSchema = z.object({
  mapping: savedMappingSchema.refine(
    (saved) => JSON.stringify(saved).length <= MAX_MAPPING_BYTES,
    `is over ${MAX_MAPPING_MB} MB`,
  ),
  /** Hashes of some of the sheet's names, by which its file is known among the site's others. */
  sample: z.array(text(20)).max(SAMPLED_TEXTS),
  /** The first file's name. It titles what the sheet gives no title, whatever later files are called. */
  fileTitle: text(300),
  /** What the sheet gave, with the checklist's ids. The next import applies only what differs. */
  gave: z.object({
    content: checklistContentSchema,
    equipment: z.array(machineSchema).max(MAX_CHECKS).optional(),
    schedules: tableSchedulesSchema.optional(),
    roundTimes: z.array(timeOfDay).max(24 * 60),
  }),
});
export type KeptImport = z.infer<typeof keptImportSchema>;
