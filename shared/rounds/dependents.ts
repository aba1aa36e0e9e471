import { answerKey, answerRow, type ConfirmBody } from '../answers/answer.ts';
import type { RoundRef } from '../answers/round-ref.ts';
import type { ChecklistVersion } from '../checklists/checklist.ts';
import { dependentsIn } from '../checklists/formulas/links.ts';
import { checklistVersionKey, checklistVersionRow } from '../checklists/version-row.ts';
import type { RowKey, RowSet } from '../sync/row-set.ts';
import { roundRow } from './rows.ts';

/** The versions that a round has, once it has a request with this reference. */
function versionsOf(rows: RowSet, ref: RoundRef): number[] {
  const versions = rows.get(roundRow, ref.id)?.checklistVersions ?? [];
  return versions.includes(ref.checklistVersion) ? versions : [...versions, ref.checklistVersion];
}

export function checklistsOf(
  rows: RowSet,
  ref: RoundRef,
  versions: Iterable<number> = versionsOf(rows, ref),
): ChecklistVersion[] {
  return [...versions].flatMap(
    (version) => rows.get(checklistVersionRow, checklistVersionKey(ref.checklistId, version)) ?? [],
  );
}

export function hasDependents(rows: RowSet, ref: RoundRef, checkId: string): boolean {
  return dependentsIn(checklistsOf(rows, ref), checkId).size > 0;
}

/** What `derivedChanges` reads for these confirms, as far as `rows` can tell yet. */
export function derivedReads(rows: RowSet, bodies: ConfirmBody[]): RowKey[] {
  const rounds = new Map<string, { ref: RoundRef; versions: Set<number>; checkIds: string[] }>();
  for (const { round: ref, checkId } of bodies) {
    const key = `${ref.id}/${ref.checklistId}`;
    const round = rounds.get(key) ?? {
      ref,
      versions: new Set(versionsOf(rows, ref)),
      checkIds: [],
    };
    round.versions.add(ref.checklistVersion);
    round.checkIds.push(checkId);
    rounds.set(key, round);
  }
  return [...rounds.values()].flatMap(({ ref, versions, checkIds }): RowKey[] => {
    const checklists = checklistsOf(rows, ref, versions);
    const sourceIds = checkIds.flatMap((id) => [...dependentsIn(checklists, id).values()].flat());
    return [
      ...[...versions].map(
        (version): RowKey => [checklistVersionRow, checklistVersionKey(ref.checklistId, version)],
      ),
      ...sourceIds.map((id): RowKey => [answerRow, answerKey(ref.id, id)]),
    ];
  });
}
