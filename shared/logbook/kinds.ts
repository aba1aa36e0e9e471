import * as z from 'zod';
import { equipmentIdSchema } from '../equipment/equipment.ts';
import { findingRefSchema } from '../findings/finding.ts';
import { MAX_NOTE_LENGTH, MAX_PHOTOS_PER_NOTE } from '../findings/kinds.ts';
import { defineKind } from '../sync/kind.ts';
import type { ArchivedRow } from '../sync/row-set.ts';
import { type Stamp, trustedTimeMs } from '../sync/stamp.ts';
import { epochMs, sha256Hex, text, uuid } from '../text.ts';

/** The fields that a revision can leave as they were. Photos are only ever added. */
export const keepsSchema = z.array(z.enum(['note', 'happenedAtMs'])).max(2);

/** What one request wrote: an entry, a correction of it, or its striking out. */
export interface Revision {
  /** 0 for the entry as first written. Corrections made unaware of each other share a number. */
  number: number;
  note: string;
  photos: string[];
  happenedAtMs: number;
  /** The note is then the reason. */
  struck?: boolean;
  /** What its writer did not change. These fields follow the revisions before it. */
  keeps?: z.infer<typeof keepsSchema>;
  stamp: Stamp;
}

export interface LogbookEntry {
  /** That of the request that first wrote it, which may arrive after its corrections. */
  id: string;
  /** What it is about. The request that first wrote it decides. */
  equipmentId?: string;
  /** That equipment's name at the time. */
  place?: string;
  /** Oldest first, and never empty. The last one stands. */
  revisions: Revision[];
}

export const logbookRow: ArchivedRow<'logbook', LogbookEntry> = {
  name: 'logbook',
  since: 2,
  group: 'handovers',
};

/** How many entries a tablet carries. */
export const ENTRIES_KEPT = 200;

/** Each revision stores and sends the whole entry again, so the cost grows with the square. */
export const MAX_CORRECTIONS = 50;

export function canRevise({ revisions }: LogbookEntry): boolean {
  return revisions.filter(({ number }) => number > 0).length < MAX_CORRECTIONS;
}

export function standing({ revisions }: LogbookEntry): Revision {
  return revisions.at(-1) as Revision;
}

/** The same order whichever arrived first. A correction made unaware of a striking out precedes it. */
function inOrder(a: Revision, b: Revision): number {
  return (
    a.number - b.number ||
    Number(a.struck ?? false) - Number(b.struck ?? false) ||
    trustedTimeMs(a.stamp) - trustedTimeMs(b.stamp) ||
    (a.stamp.requestId < b.stamp.requestId ? -1 : 1)
  );
}

/** Puts revisions in order, and gives each the words and the time that it left unchanged. */
function merged(revisions: Revision[]): Revision[] {
  let note: string | undefined;
  let happenedAtMs: number | undefined;
  return revisions.toSorted(inOrder).map((revision) => {
    const { keeps = [], struck } = revision;
    if (happenedAtMs === undefined || !keeps.includes('happenedAtMs'))
      happenedAtMs = revision.happenedAtMs;
    if (struck) return { ...revision, happenedAtMs };
    if (note === undefined || !keeps.includes('note')) note = revision.note;
    return { ...revision, note, happenedAtMs };
  });
}

/**
 * Nothing happens after it is written. If the writer's clock was impossible, such as reset to 1970,
 * a time that was chosen by that clock moves as far as the request's own time did (C2).
 */
function happenedAt(givenMs: number | undefined, stamp: Stamp): number {
  const writtenMs = trustedTimeMs(stamp);
  if (givenMs === undefined) return writtenMs;
  const byWrongClock = Math.abs(givenMs - stamp.atMs) < Math.abs(givenMs - writtenMs);
  return Math.min(byWrongClock ? givenMs + writtenMs - stamp.atMs : givenMs, writtenMs);
}

export const logbookKinds = {
  'logbook.write': defineKind({
    body: z
      .object({
        note: text(MAX_NOTE_LENGTH),
        photos: z.array(sha256Hex).max(MAX_PHOTOS_PER_NOTE),
        /** Without it, the time of the request. */
        happenedAtMs: epochMs.optional(),
        /** A revision leaves these two as they were. */
        equipmentId: equipmentIdSchema.optional(),
        place: findingRefSchema.shape.place,
        revises: z
          .object({
            id: uuid,
            /** One more than that of the last revision that its writer saw. */
            number: z.int().min(1),
            struck: z.boolean().optional(),
            /** The body's values of these fields count only until an earlier revision arrives. */
            keeps: keepsSchema.optional(),
          })
          .optional(),
      })
      .refine(
        ({ note, photos, revises }) => note.trim() || photos.length > 0 || revises?.struck,
        'has no note and no photo',
      ),
    since: 2,
    summary: ({ place, note }) => [place, note],
    reads: ({ body, stamp }) => [[logbookRow, body.revises?.id ?? stamp.requestId]],
    apply(rows, { body, stamp }) {
      const { note, photos, happenedAtMs: givenMs, revises } = body;
      const { id = stamp.requestId, number = 0, struck, keeps } = revises ?? {};
      const entry = rows.get(logbookRow, id);
      const { equipmentId, place } = (revises ? entry : body) ?? {};
      const revisions = [...(entry?.revisions ?? [])];
      if (!revisions.some((each) => each.stamp.requestId === stamp.requestId)) {
        if (revises && !canRevise({ id, revisions })) {
          const detail = `An entry takes at most ${MAX_CORRECTIONS} corrections. Write a new one.`;
          return { reason: 'not_allowed', detail };
        }
        const happenedAtMs = happenedAt(givenMs, stamp);
        revisions.push({ number, note, photos, happenedAtMs, struck, keeps, stamp });
      }
      rows.put(logbookRow, id, { id, equipmentId, place, revisions: merged(revisions) });
      return id;
    },
  }),
};
