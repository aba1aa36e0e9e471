import * as z from 'zod';
import {
  type Equipment,
  equipmentRow,
  equipmentSchema,
  MAX_ENTRIES,
  MAX_TAG_LENGTH,
  MAX_TAGS,
} from '../equipment/equipment.ts';
import { registerRow } from '../equipment/register.ts';
import { findingRefSchema } from '../findings/finding.ts';
import { findingKinds } from '../findings/kinds.ts';
import { findingReads } from '../findings/rows.ts';
import { defineKind } from '../sync/kind.ts';
import type { RowDefinition, RowKey, RowSet } from '../sync/row-set.ts';
import { filledText, uuid } from '../text.ts';
import { equipmentOfTag, isNamedByChecks, sameTag } from './tag.ts';

export const MAX_UNDONE = 20;

/** By its request's id: an attachment that has been undone, perhaps before it arrived. */
export const undoneTagRow: RowDefinition<'undoneTag', true> = { name: 'undoneTag' };

const onEquipment = z.object({
  tag: filledText(MAX_TAG_LENGTH),
  /** Enough to store an entry that only a checklist implied. */
  equipment: equipmentSchema.pick({ id: true, name: true, code: true, type: true, parentId: true }),
});
type OnEquipment = z.infer<typeof onEquipment>;

function reads({ equipment }: OnEquipment): RowKey[] {
  return [
    [registerRow, ''],
    [equipmentRow, equipment.id],
  ];
}

/** The register is as it stood before this batch of requests, so their changes go over it. */
function entriesIn(rows: RowSet): Equipment[] {
  const changed = rows.all(equipmentRow);
  const entries = rows.get(registerRow, '')?.entries ?? [];
  return [...entries.filter(({ id }) => !changed.has(id)), ...changed.values()];
}

function standingId(rows: RowSet, id: string): string {
  return rows.get(registerRow, '')?.get(id)?.id ?? id;
}

function hasTag({ tags = [] }: Equipment, tag: string): boolean {
  return tags.some((each) => sameTag(each, tag));
}

function holderOf(rows: RowSet, tag: string): Equipment | undefined {
  const register = rows.get(registerRow, '');
  const holder = entriesIn(rows).find((each) => hasTag(each, tag) || sameTag(each.code ?? '', tag));
  // If the register knew it as an attached tag, an earlier request of this batch took it off.
  const wasAttached = register?.entries.some((each) => hasTag(each, tag));
  return holder ?? (register && !wasAttached ? equipmentOfTag(register, tag) : undefined);
}

/** An entry that the site no longer has comes back, without a code that another has taken since. */
function targetOf(rows: RowSet, given: OnEquipment['equipment']): Equipment {
  const id = standingId(rows, given.id);
  const known = entriesIn(rows).find((each) => each.id === id);
  return (
    known ?? (given.code && holderOf(rows, given.code) ? { ...given, code: undefined } : given)
  );
}

/** A receipt's subject is a UUID, which an entry's id need not be, so here it is the request's. */
export const tagKinds = {
  /** A tag that names other equipment already is not moved. A finding then tells a supervisor. */
  'tag.attach': defineKind({
    /** `ifTaken` is that finding's title, in the operator's language like any that they report. */
    body: onEquipment.extend({ ifTaken: findingRefSchema.shape.title }),
    since: 2,
    summary: ({ tag, equipment }) => [tag, equipment.name],
    reads: ({ body, stamp: { requestId } }) => [
      ...reads(body),
      [undoneTagRow, requestId],
      ...findingReads([requestId]),
    ],
    apply(rows, { body: { tag, equipment, ifTaken }, stamp }) {
      const target = targetOf(rows, equipment);
      const { id, tags = [] } = target;
      if (rows.get(undoneTagRow, stamp.requestId)) return stamp.requestId;

      const holder = holderOf(rows, tag);
      if (!holder) {
        const entries = entriesIn(rows);
        if (entries.length >= MAX_ENTRIES && !entries.includes(target))
          return { reason: 'not_allowed', detail: 'The register of equipment is full.' };
        if (tags.length >= MAX_TAGS)
          return { reason: 'not_allowed', detail: `An entry has at most ${MAX_TAGS} tags.` };
        rows.put(equipmentRow, id, { ...target, tags: [...tags, tag] });
      } else if (!rows.partial && standingId(rows, holder.id) !== id) {
        const note = `${tag} → ${[holder.name, holder.code].filter(Boolean).join(' · ')}`;
        const report = { title: ifTaken, place: target.name, equipmentId: id, note };
        const body = { ...report, severity: 'medium' } as const;
        findingKinds['finding.report'].apply(rows, { kind: 'finding.report', body, stamp });
      }
      return stamp.requestId;
    },
  }),

  /** Takes a tag off the equipment that it names here, and off no other. */
  'tag.detach': defineKind({
    /** `undoes` has the tablet's own attachments of it, which may yet arrive after this. */
    body: onEquipment.extend({ undoes: z.array(uuid).max(MAX_UNDONE) }),
    since: 2,
    summary: ({ tag, equipment }) => [tag, equipment.name],
    reads: ({ body }) => [...reads(body), ...body.undoes.map((id): RowKey => [undoneTagRow, id])],
    apply(rows, { body: { tag, equipment, undoes }, stamp }) {
      const id = standingId(rows, equipment.id);
      const register = rows.get(registerRow, '');
      if (register && isNamedByChecks(register, id, tag))
        return { reason: 'not_allowed', detail: 'Checks name this equipment by that code.' };

      for (const undone of undoes) rows.put(undoneTagRow, undone, true);
      const holder = entriesIn(rows).find(
        (each) => standingId(rows, each.id) === id && hasTag(each, tag),
      );
      if (holder) {
        const tags = holder.tags?.filter((each) => !sameTag(each, tag));
        rows.put(equipmentRow, holder.id, { ...holder, tags: tags?.length ? tags : undefined });
      }
      return stamp.requestId;
    },
  }),
};
