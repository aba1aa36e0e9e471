import * as z from 'zod';
import { valueSchema } from '../checklists/value.ts';
import { abnormalitySchema } from '../checks/rules.ts';
import {
  type Action,
  type Finding,
  findingSchema,
  severitySchema,
  urgencyOf,
} from '../findings/finding.ts';
import { text, uuid } from '../text.ts';
import { clip, line, MAX_SHEET_NOTE_LENGTH, wordSchema } from './line.ts';

/** No more than a line without details can come to, so that they cost the fullest sheet nothing. */
const MAX_DETAILED_BYTES = 800;

/** What the list of findings says beside a title. */
const detailsSchema = findingSchema.pick({ attention: true, timesSeen: true }).extend({
  assignee: line.optional(),
  last: z
    .object({
      value: valueSchema,
      abnormal: abnormalitySchema,
      unit: text(60).optional(),
      decimals: z.int().min(0).max(20).optional(),
      use: z.object({ perDay: z.number().optional() }).optional(),
    })
    .optional(),
});
export type FindingDetails = z.infer<typeof detailsSchema>;

function fits({ word: _, ...item }: { details?: FindingDetails; word?: unknown }): boolean {
  return (
    !item.details || new TextEncoder().encode(JSON.stringify(item)).length <= MAX_DETAILED_BYTES
  );
}

export const findingLineSchema = z
  .object({
    id: uuid,
    title: line,
    place: line.optional(),
    severity: severitySchema,
    /** It had not reached the server. */
    untold: z.boolean().optional(),
    /** 0.1.0 leaves out the rest. */
    critical: z.boolean().optional(),
    corrected: z.boolean().optional(),
    repeat: z.boolean().optional(),
    /** A supervisor's last words. */
    word: wordSchema.optional(),
    details: detailsSchema.optional(),
  })
  .refine(fits, 'is too long');
export type FindingLine = z.infer<typeof findingLineSchema>;

export function wordIn({ note = '', stamp }: Action): z.infer<typeof wordSchema> {
  return { text: clip(note, MAX_SHEET_NOTE_LENGTH), byName: clip(stamp.by.name) };
}

/** A finding as a handover keeps it. Details that would not be accepted are left out, and never its marks. */
export function findingLine(finding: Finding, untold?: boolean): FindingLine {
  const { id, title, place, severity, timesSeen, assignee, sightings, lastWord } = finding;
  const { critical, corrected, attention } = urgencyOf(finding);
  const bare = {
    ...{ id, severity, title: clip(title), place: place && clip(place) },
    untold: untold || undefined,
    critical: critical || undefined,
    corrected: corrected || undefined,
    repeat: finding.repeats && true,
    word: lastWord && wordIn(lastWord),
  };
  const details = { attention, timesSeen, assignee, last: sightings.at(-1) };
  // Parsing also drops all of the sighting that a line does not show.
  return findingLineSchema.safeParse({ ...bare, details }).data ?? bare;
}
