import * as z from 'zod';
import { documentNamesSchema, MAX_LENGTHS } from '../checklists/checklist.ts';
import { plain } from '../checks/plain.ts';
import { toHex } from '../hash.ts';
import type { ReplicatedRow } from '../sync/row-set.ts';
import { filledText } from '../text.ts';

export const MAX_TYPE_LENGTH = 100;
/** Of entries that are stored. Every tablet carries them all. */
export const MAX_ENTRIES = 10_000;
export const MAX_TAGS = 20;
export const MAX_TAG_LENGTH = 500;

/** A UUID, which for an entry that a section implies is the section's, or else `idOfCode`. */
export const equipmentIdSchema = z.string().regex(/^[a-z0-9-]{1,1000}$/, 'is not an equipment id');

/** A machine or a place. */
export const equipmentSchema = z.object({
  id: equipmentIdSchema,
  name: filledText(MAX_LENGTHS.title),
  /** What the plant calls it, and what checks name it by. */
  code: filledText(MAX_LENGTHS.equipmentCode).optional(),
  type: filledText(MAX_TYPE_LENGTH).optional(),
  parentId: equipmentIdSchema.optional(),
  /** Other codes that name it: a barcode, an NFC tag, a code that it once had. */
  tags: z.array(filledText(MAX_TAG_LENGTH)).max(MAX_TAGS).optional(),
  /** Pictures and PDFs, named as a check names them. */
  documents: documentNamesSchema.optional(),
  /** It is the same machine as that entry, which now stands for both. */
  mergedInto: equipmentIdSchema.optional(),
});
export type Equipment = z.infer<typeof equipmentSchema>;

/** The server keeps the row of a removed entry, so that tablets hear that it has gone. */
export type StoredEquipment = Equipment & { removed?: true };

/** Only entries that somebody has made or edited are stored. Checklists imply the rest. */
export const equipmentRow: ReplicatedRow<'equipment', Equipment> = { name: 'equipment', since: 2 };

/** Codes and names are compared without regard to case, width or runs of spaces. */
export function matchKey(text: string): string {
  return plain(text).toLowerCase();
}

/** The same on every tablet and server, so that an entry has an id before it is stored. */
export function idOfCode(code: string): string {
  return `code-${toHex(new TextEncoder().encode(matchKey(code)).buffer)}`;
}
