import { type RoundRef, scheduledRoundId } from '../answers/round-ref.ts';
import type { ChecklistVersion } from '../checklists/checklist.ts';
import { checklistVersionKey, checklistVersionRow } from '../checklists/version-row.ts';
import type { Refusal } from '../sync/kind.ts';
import type { ArchivedRow, RowDefinition, RowKey, RowSet } from '../sync/row-set.ts';
import type { Stamp } from '../sync/stamp.ts';
import { NO_OVERSIGHT, type Oversight, oversightAfterWork } from './oversight.ts';
import type { Round } from './round.ts';

export const roundRow: ArchivedRow<'round', Round> = { name: 'round', since: 1, group: 'rounds' };

/** By round. */
export const oversightRow: RowDefinition<'oversight', Oversight> = { name: 'oversight' };

/** What the functions below read. */
export function roundReads({ id, checklistId, checklistVersion }: RoundRef): RowKey[] {
  return [
    [roundRow, id],
    [oversightRow, id],
    [checklistVersionRow, checklistVersionKey(checklistId, checklistVersion)],
  ];
}

/** The version that a request names. A tablet lacks it while its replica is being rebuilt. */
export function checklistOf(rows: RowSet, ref: RoundRef): ChecklistVersion | undefined {
  const key = checklistVersionKey(ref.checklistId, ref.checklistVersion);
  const stored = rows.get(checklistVersionRow, key);
  // A restore can give a version's number to another (R3).
  return ref.checklistDigest && ref.checklistDigest !== stored?.digest ? undefined : stored;
}

/** Why nothing can be recorded under this reference, if that is so. */
export function refuseRound(rows: RowSet, ref: RoundRef): Refusal | undefined {
  if (!rows.partial && !checklistOf(rows, ref)) {
    return { reason: 'unknown_checklist', detail: 'This site has no such checklist version.' };
  }
  const round = rows.get(roundRow, ref.id);
  if (round && round.checklistId !== ref.checklistId) {
    return { reason: 'wrong_round', detail: 'This round belongs to another checklist.' };
  }
  if (ref.window && scheduledRoundId(ref.window) !== ref.id) {
    return { reason: 'wrong_round', detail: "The round's id does not follow from its window." };
  }
}

export function oversightOf(rows: RowSet, roundId: string): Oversight {
  return rows.get(oversightRow, roundId) ?? NO_OVERSIGHT;
}

/**
 * Stores a round that has been worked on. It is put even if it has not changed, since that is what
 * brings an archived round back to the tablets (S11).
 */
export function putWork(rows: RowSet, round: Round, stamp: Stamp): void {
  rows.put(roundRow, round.id, round);
  rows.put(oversightRow, round.id, oversightAfterWork(oversightOf(rows, round.id), stamp));
}
