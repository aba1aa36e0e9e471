import { and, desc, eq, lt, sql } from 'drizzle-orm';
import type { Confirm } from '../../../shared/answers/answer.ts';
import type { RoundRef } from '../../../shared/answers/round-ref.ts';
import { recordedName } from '../../../shared/checklists/told-apart.ts';
import { standing } from '../../../shared/logbook/kinds.ts';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import type { Hit } from '../../../shared/search/api.ts';
import { authorName, type Stamp, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { Db } from '../../platform/database.ts';
import { answers, hasNote } from '../answers/tables.ts';
import type { Catalogue } from '../checklists/catalogue.ts';
import { findingEntries, findings } from '../findings/tables.ts';
import { handovers } from '../handover/tables.ts';
import { logbook } from '../logbook/tables.ts';
import { entryText, hasText, roundEntries, rounds } from '../rounds/tables.ts';

export interface Scope {
  db: Db;
  siteId: string;
  timeZone: string;
  versionOf: Catalogue;
}

/** Something that people wrote, and how to show it if it matches. */
export interface Writing {
  /** Its place in the site's log. */
  seq: number;
  /** At least one of the words that were typed must be in these. The rest may be in its title or place. */
  texts: string[];
  hit(): Promise<Hit & { atMs: number }>;
}

/** Gives the last `limit` to arrive before `before`, newest first. Each walks an index to do so. */
export type Source = (scope: Scope, before: number, limit: number) => Promise<Writing[]>;

function madeBy(stamp: Stamp): { byName: string; atMs: number } {
  return { byName: authorName(stamp), atMs: trustedTimeMs(stamp) };
}

export const findingSource: Source = async ({ db, siteId }, before, limit) => {
  const rows = await db
    .select({
      id: findings.id,
      seq: findings.firstSeq,
      atMs: findings.openedAtMs,
      closedAtMs: findings.closedAtMs,
      title: sql<string>`finding ->> 'title'`,
      place: sql<string | null>`finding ->> 'place'`,
      assignee: sql<string | null>`finding ->> 'assignee'`,
      // A finding keeps only its last few comments and its last work order. Its entries have all.
      remarks: sql<string[] | null>`(
        select jsonb_agg(distinct concat_ws(' ', entry #>> '{workOrder,number}', entry ->> 'note'))
        from ${findingEntries} as entries
        where entries.site_id = ${siteId} and entries.finding_id = findings.id)`,
    })
    .from(findings)
    .where(and(eq(findings.siteId, siteId), lt(findings.firstSeq, before)))
    .orderBy(desc(findings.firstSeq))
    .limit(limit);
  return rows.map(({ id, seq, atMs, closedAtMs, title, place, assignee, remarks }) => ({
    seq,
    texts: [title, place ?? '', assignee ?? '', ...(remarks ?? [])],
    hit: async () => ({
      kind: closedAtMs === null ? 'finding' : 'closed_finding',
      ...{ path: `/findings/${id}`, title, place: place ?? undefined, atMs },
    }),
  }));
};

const answerNotes: Source = async ({ db, siteId, versionOf }, before, limit) => {
  const rows = await db
    .select({
      seq: answers.seq,
      roundId: answers.roundId,
      checkId: answers.checkId,
      checklistId: sql<string>`(select checklist_id from ${rounds}
        where rounds.site_id = ${siteId} and rounds.id = answers.round_id)`,
      confirms: sql<[Confirm, ...Confirm[]]>`
        jsonb_path_query_array(standing || conflicts, 'strict $[*] ? (@.note != "")')`,
    })
    .from(answers)
    .where(and(eq(answers.siteId, siteId), hasNote, lt(answers.seq, before)))
    .orderBy(desc(answers.seq))
    .limit(limit);
  return rows.flatMap(({ seq, roundId, checkId, checklistId, confirms }) =>
    confirms.map((confirm) => ({
      seq,
      texts: [confirm.note ?? ''],
      async hit() {
        const place = (await versionOf(checklistId, confirm.checklistVersion))?.places.get(checkId);
        return {
          ...{ kind: 'answer', path: `/rounds/${roundId}?check=${checkId}` },
          ...{ title: place && recordedName(place), place: place?.section.title },
          // A correction carries an earlier note over, which stays its writer's.
          ...madeBy(confirm.credits?.notes?.[0] ?? confirm),
        } as const;
      },
    })),
  );
};

/** Comments on sections, notes on signing, and reasons for skipping. */
const roundNotes: Source = async ({ db, siteId, versionOf }, before, limit) => {
  const rows = await db
    .select({
      seq: roundEntries.seq,
      text: sql<string>`${entryText}`,
      round: sql<RoundRef>`entry #> '{body,round}'`,
      sectionId: sql<string | null>`entry #>> '{body,sectionId}'`,
      stamp: sql<Stamp>`entry -> 'stamp'`,
    })
    .from(roundEntries)
    .where(and(eq(roundEntries.siteId, siteId), hasText, lt(roundEntries.seq, before)))
    .orderBy(desc(roundEntries.seq))
    .limit(limit);
  return rows.map(({ seq, text, round, sectionId, stamp }) => ({
    seq,
    texts: [text],
    async hit() {
      const checklist = (await versionOf(round.checklistId, round.checklistVersion))?.checklist;
      return {
        kind: 'round',
        path: `/rounds/${round.id}#entry-${stamp.requestId}`,
        title: checklist?.title,
        place: checklist?.sections.find(({ id }) => id === sectionId)?.title,
        ...madeBy(stamp),
      };
    },
  }));
};

const handoverNotes: Source = async ({ db, siteId }, before, limit) => {
  const rows = await db
    .select({
      id: handovers.id,
      seq: handovers.firstSeq,
      atMs: handovers.atMs,
      note: sql<string>`handover ->> 'note'`,
      byName: sql<string>`handover #>> '{from,name}'`,
    })
    .from(handovers)
    .where(and(eq(handovers.siteId, siteId), lt(handovers.firstSeq, before)))
    .orderBy(desc(handovers.firstSeq))
    .limit(limit);
  return rows.map(({ id, seq, atMs, note, byName }) => ({
    seq,
    texts: [note],
    hit: async () => ({ kind: 'handover', path: `/handovers?id=${id}`, byName, atMs }),
  }));
};

const logbookNotes: Source = async ({ db, siteId, timeZone }, before, limit) => {
  const rows = await db
    .select({ seq: logbook.firstSeq, entry: logbook.entry })
    .from(logbook)
    .where(and(eq(logbook.siteId, siteId), lt(logbook.firstSeq, before)))
    .orderBy(desc(logbook.firstSeq))
    .limit(limit);
  return rows.map(({ seq, entry }) => ({
    seq,
    texts: [...entry.revisions.map(({ note }) => note).reverse(), entry.place ?? ''],
    async hit() {
      const { happenedAtMs: atMs, stamp, struck } = standing(entry);
      return {
        kind: struck ? 'struck_entry' : 'logbook',
        // Worked out only for a hit that is sent, since a date in a zone is slow to find.
        get path() {
          const day = dateAt(atMs, timeZone);
          return `/logbook?from=${day}&to=${day}#entry-${entry.id}`;
        },
        ...{ title: entry.place, byName: authorName(stamp), atMs },
      };
    },
  }));
};

export const NOTE_SOURCES: Source[] = [answerNotes, roundNotes, handoverNotes, logbookNotes];
