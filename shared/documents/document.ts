import * as z from 'zod';
import { documentName } from '../checklists/checklist.ts';
import { equipmentSchema } from '../equipment/equipment.ts';
import type { ReplicatedRow } from '../sync/row-set.ts';
import { epochMs, sha256Hex, uuid } from '../text.ts';
import { DOCUMENT_LIMITS } from './limits.ts';

/** None of these can run as a page, as SVG and HTML can. */
export const MEDIA_TYPES = ['application/pdf', 'image/jpeg', 'image/png'] as const;
export type MediaType = (typeof MEDIA_TYPES)[number];

export const fileSchema = z.object({
  name: documentName,
  mediaType: z.enum(MEDIA_TYPES),
  bytes: z.int().min(1).max(DOCUMENT_LIMITS.fileBytes),
  sha256: sha256Hex,
});
export type DocumentFile = z.infer<typeof fileSchema>;

/** A picture or a PDF, without its bytes. Machines and checks name it, and it names types of machine. */
export const documentSchema = z.object({
  id: uuid,
  title: documentName,
  /** What machines and checks may call it. No two documents share one. */
  names: z.array(documentName),
  /** It is on every machine of these types. */
  types: z.array(equipmentSchema.shape.type.unwrap()).max(DOCUMENT_LIMITS.types),
  file: fileSchema,
  revision: z.int().min(1),
  revisedAtMs: epochMs,
  /** A tablet that has no room for everything keeps these first. */
  keepFirst: z.boolean().optional(),
  /** A tablet told of this revision after a restore, and the server lacks its bytes. */
  lost: z.boolean().optional(),
  /** The row stays, so that a restore cannot bring a withdrawn document back. */
  removed: z.boolean().optional(),
});
export type PlantDocument = z.infer<typeof documentSchema>;

export const documentRow: ReplicatedRow<'document', PlantDocument> = { name: 'document', since: 2 };

export function isInUse({ removed }: PlantDocument): boolean {
  return !removed;
}
