import * as z from 'zod';
import { equipmentIdSchema } from '../equipment/equipment.ts';
import { epochMs, filledText, uuid } from '../text.ts';

/** The checks of one section that an outage excuses. */
export const extentSchema = z.object({
  checklistId: uuid,
  sectionId: uuid,
  /** Without these, the whole section is out of service. */
  checkIds: z.array(uuid).min(1).max(2000).optional(),
});
export type Extent = z.infer<typeof extentSchema>;

export const outageTermsSchema = z.object({ reason: filledText(500), untilMs: epochMs });

/** Of some checks, or of a machine and all that is in it. */
export const newOutageSchema = z.union([
  outageTermsSchema.extend(extentSchema.shape),
  outageTermsSchema.extend({ equipmentId: equipmentIdSchema }),
]);
export type NewOutage = z.infer<typeof newOutageSchema>;

/**
 * Equipment that is out of service: its checks are not asked for, with no new version needed. It
 * has a row for each section concerned, so that a round need look only at its own checklist's.
 */
export const outageSchema = outageTermsSchema.extend({
  ...extentSchema.shape,
  id: z.string(),
  /** On all of an outage's rows but the first, whose id it is. */
  partOf: uuid.optional(),
  equipmentId: equipmentIdSchema.optional(),
  fromMs: z.number(),
  byName: z.string(),
});
export type Outage = z.infer<typeof outageSchema>;

export type OutageRows = [Outage, ...Outage[]];

/** The rows of each outage, with its first row first if that is among them. */
export function groupOutages(rows: Outage[]): OutageRows[] {
  const groups = new Map<string, OutageRows>();
  for (const row of rows.slice().sort((a, b) => Number(!!a.partOf) - Number(!!b.partOf))) {
    const id = row.partOf ?? row.id;
    if (!groups.get(id)?.push(row)) groups.set(id, [row]);
  }
  return [...groups.values()];
}

export function inForce(outage: Outage, atMs: number): boolean {
  return outage.fromMs <= atMs && atMs < outage.untilMs;
}

export function outageOf(
  outages: Outage[],
  place: { checklistId: string; sectionId: string; checkId: string },
  atMs: number,
): Outage | undefined {
  return outages.find(
    (outage) =>
      inForce(outage, atMs) &&
      outage.checklistId === place.checklistId &&
      (outage.checkIds?.includes(place.checkId) ?? outage.sectionId === place.sectionId),
  );
}
