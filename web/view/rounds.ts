import type { RoundRef, WindowRef } from '../../shared/answers/round-ref.ts';
import type { ChecklistVersion } from '../../shared/checklists/checklist.ts';
import { checklistVersionKey } from '../../shared/protocol/rows.ts';
import {
  type Round,
  type RoundEntry,
  roundAfterEntry,
  roundAfterRequest,
  roundEntryBodies,
} from '../../shared/rounds/round.ts';
import type { Entry } from '../store/entry.ts';
import type { SyncState } from './answer-view.ts';
import type { EntryTest, Mirror } from './mirror.ts';

function roundEntryOf(mirror: Mirror, entry: Entry): RoundEntry | undefined {
  const { kind, body } = entry.request;
  return kind in roundEntryBodies
    ? ({ kind, body, stamp: mirror.stampOf(entry) } as RoundEntry)
    : undefined;
}

function roundOf({ request }: Entry): RoundRef {
  return (request.body as { round: RoundRef }).round;
}

/**
 * This site's requests that make or add to a round. Confirms that follow each other with the same
 * reference all change the round alike, so only the first is kept.
 */
const bearsOnRound: EntryTest = (entry, { link }, kept) => {
  const { request, receipt, siteId } = entry;
  if (receipt?.outcome === 'rejected' || siteId !== link?.siteId) return false;
  if (request.kind !== 'confirm') return request.kind in roundEntryBodies;
  const last = kept.at(-1);
  if (last?.request.kind !== 'confirm') return true;
  const [before, { id, checklistVersion, terms }] = [roundOf(last), request.body.round];
  return (
    before.id !== id || before.checklistVersion !== checklistVersion || !before.terms !== !terms
  );
};

/** Every round that this tablet knows, by id: the replica's, with its own work laid over. */
export function viewRounds(mirror: Mirror): Map<string, Round> {
  const rounds = new Map(mirror.rows('round').map((round) => [round.id, round]));
  for (const entry of mirror.entriesWhere(bearsOnRound)) {
    const ref = roundOf(entry);
    const roundEntry = roundEntryOf(mirror, entry);
    const round = roundAfterRequest(
      rounds.get(ref.id),
      ref,
      mirror.stampOf(entry),
      roundEntry?.kind,
    );
    rounds.set(ref.id, roundEntry ? roundAfterEntry(round, roundEntry) : round);
  }
  return rounds;
}

export type RoundEntryView = RoundEntry & { state: SyncState };

/** A round's signatures, comments and scans: the server's in its order, then this tablet's. */
export function viewRoundEntries(mirror: Mirror, roundId: string): RoundEntryView[] {
  const stored = mirror.rows('roundEntry').filter(({ body }) => body.round.id === roundId);
  const views = new Map<string, RoundEntryView>(
    stored
      .sort((a, b) => a.stamp.seq - b.stamp.seq)
      .map((entry) => [entry.stamp.requestId, { ...entry, state: 'confirmed' }]),
  );
  for (const entry of mirror.entriesWhere(bearsOnRound)) {
    const own = roundOf(entry).id === roundId ? roundEntryOf(mirror, entry) : undefined;
    if (own) views.set(own.stamp.requestId, { ...own, state: mirror.stateOf(entry) });
  }
  return [...views.values()];
}

/** Without a `version`, the latest. */
export function checklistVersion(
  mirror: Mirror,
  checklistId: string,
  version?: number,
): ChecklistVersion | undefined {
  const wanted = version ?? mirror.row('checklist', checklistId)?.latestVersion ?? 0;
  return mirror.row('checklistVersion', checklistVersionKey(checklistId, wanted));
}

export function roundRef(id: string, checklist: ChecklistVersion, window?: WindowRef): RoundRef {
  const { id: checklistId, version, digest } = checklist;
  return { id, checklistId, checklistVersion: version, checklistDigest: digest, window };
}
