import { and, eq, inArray } from 'drizzle-orm';
import { type RoundRef, scheduledRoundId } from '../../../shared/answers/round-ref.ts';
import {
  NO_OVERSIGHT,
  oversightAfterEntry,
  oversightAfterWork,
} from '../../../shared/rounds/oversight.ts';
import {
  type Round,
  type RoundEntry,
  roundAfterEntry,
  roundAfterFirstAnswer,
  roundAfterRequest,
  roundTimeMs,
} from '../../../shared/rounds/round.ts';
import type { Rejection } from '../../../shared/sync/receipt.ts';
import type { Stamp } from '../../../shared/sync/stamp.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { catalogue, type IndexedVersion } from '../checklists/catalogue.ts';
import { noteReturns, returnConflictedRounds, returnsOf } from './returns.ts';
import type { Return } from './tables.ts';
import { type RoundRow, rounds } from './tables.ts';
import { archiveOldRounds } from './working-set.ts';

/** A supervisor's word on a past round is nothing that a tablet needs. */
const OVERSIGHT: (RoundEntry['kind'] | undefined)[] = ['vouch', 'review'];

export type Lookup =
  (IndexedVersion & { round: Round | undefined }) | { reason: Rejection; detail: string };

/** The rounds that a run of requests names: read once, changed in memory, and written once. */
export interface RoundBook {
  look(ref: RoundRef): Promise<Lookup>;
  /** Records a request in its round, creating the round if need be (S8). */
  touch(ref: RoundRef, stamp: Stamp, adds?: { entry?: RoundEntry; firstAnswer?: boolean }): Round;
  save(): Promise<void>;
}

export async function openRoundBook(write: SiteWrite, refs: RoundRef[]): Promise<RoundBook> {
  const { tx, site, nowMs } = write;
  const versions = catalogue(tx, site.id);
  const ids = [...new Set(refs.map((ref) => ref.id))];
  const stored = await tx
    .select()
    .from(rounds)
    .where(and(eq(rounds.siteId, site.id), inArray(rounds.id, ids)));
  const rows = new Map(stored.map((row) => [row.id, row]));
  const touched = new Map<string, RoundRow>();
  const returning: Return[] = [];

  return {
    async look(ref) {
      const version = await versions(ref.checklistId, ref.checklistVersion);
      if (
        !version ||
        (ref.checklistDigest ?? version.checklist.digest) !== version.checklist.digest
      ) {
        return { reason: 'unknown_checklist', detail: 'This site has no such checklist version.' };
      }
      const round = rows.get(ref.id)?.round;
      if (round && round.checklistId !== ref.checklistId) {
        return { reason: 'wrong_round', detail: 'This round belongs to another checklist.' };
      }
      if (ref.window && scheduledRoundId(ref.window) !== ref.id) {
        return { reason: 'wrong_round', detail: "The round's id does not follow from its window." };
      }
      return { round, ...version };
    },

    touch(ref, stamp, { entry, firstAnswer } = {}) {
      const before = rows.get(ref.id);
      const named = roundAfterRequest(before?.round, ref, stamp, entry?.kind);
      const answered = firstAnswer ? roundAfterFirstAnswer(named, stamp) : named;
      const round = entry ? roundAfterEntry(answered, entry) : answered;
      const oversight = before?.oversight ?? NO_OVERSIGHT;
      // Work brings an archived round back to the tablets (S11).
      const archived = !!before?.archived && OVERSIGHT.includes(entry?.kind);
      const quiet = before && (archived || (before.round === round && !before.archived));
      if (!quiet) returning.push(...returnsOf(before, round, stamp.seq));
      const row = {
        siteId: site.id,
        id: round.id,
        seq: quiet ? before.seq : stamp.seq,
        round,
        oversight: entry
          ? oversightAfterEntry(oversight, entry)
          : oversightAfterWork(oversight, stamp),
        checklistId: round.checklistId,
        scheduleId: round.window?.scheduleId ?? null,
        firstSeq: round.started.seq,
        atMs: roundTimeMs(round),
        activeAtMs: nowMs,
        archived,
      };
      rows.set(row.id, row);
      touched.set(row.id, row);
      return round;
    },

    async save() {
      if (touched.size === 0) return;
      await noteReturns(write, returning);
      await write.save(rounds, [...touched.values()]);
      if (rows.size === stored.length) return;
      await archiveOldRounds(write);
      await returnConflictedRounds(write);
    },
  };
}
