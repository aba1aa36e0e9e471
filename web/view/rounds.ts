import type { RoundRef, WindowRef } from '../../shared/answers/round-ref.ts';
import type { ChecklistVersion } from '../../shared/checklists/checklist.ts';
import { checklistVersionKey } from '../../shared/checklists/version-row.ts';
import type { Round } from '../../shared/rounds/round.ts';
import { roundRow } from '../../shared/rounds/rows.ts';
import type { Mirror } from './mirror.ts';
import { ROUND_KINDS, type RowView } from './rebase.ts';

/** Every round that this tablet knows, by id, with its own unsent work. */
export function viewRounds(mirror: Mirror): ReadonlyMap<string, Round> {
  return mirror.rebased(ROUND_KINDS).rows.all(roundRow);
}

export type RoundEntryView = RowView<'roundEntry'>;

/** A round's signatures, comments and scans: the server's in its order, then this tablet's. */
export function viewRoundEntries(mirror: Mirror, roundId: string): RoundEntryView[] {
  // A request has no `seq` until it has a receipt.
  const order = ({ stamp }: RoundEntryView): number => stamp.seq || Number.MAX_SAFE_INTEGER;
  return mirror
    .rebased(ROUND_KINDS)
    .list('roundEntry', roundId)
    .sort((a, b) => order(a) - order(b));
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
