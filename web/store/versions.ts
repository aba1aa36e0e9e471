import { type RoundRef, versionNamed } from '../../shared/answers/round-ref.ts';
import type { ChecklistVersion } from '../../shared/checklists/checklist.ts';
import { checklistVersionKey } from '../../shared/checklists/version-row.ts';
import type { Rows, RowType } from '../../shared/protocol/rows.ts';
import type { ReadTx, WriteTx } from './database.ts';
import { readOwed } from './owed.ts';
import type { Store } from './store.ts';

/** It may be one that is owed, or have another number by now (R3). */
export function readChecklistVersion(
  store: Store,
  ref: RoundRef,
): Promise<ChecklistVersion | undefined> {
  return store.read(['replica'], async (tx) => {
    const key = checklistVersionKey(ref.checklistId, ref.checklistVersion);
    const numbered = await tx.objectStore('replica').get(['checklistVersion', key]);
    const named = numbered?.row && versionNamed([numbered.row as ChecklistVersion], ref);
    if (named) return named;
    const owed = (await readOwed(tx)).flatMap(({ row: { type, row } }) =>
      type === 'checklistVersion' ? (row ?? []) : [],
    );
    return versionNamed([...(await rowsOf(tx, 'checklistVersion')), ...owed], ref);
  });
}

async function rowsOf<Type extends RowType>(tx: ReadTx, type: Type): Promise<Rows[Type][]> {
  const changes = await tx.objectStore('replica').getAll(IDBKeyRange.bound([type], [type, []]));
  return changes.flatMap((change) => (change?.row as Rows[Type] | undefined) ?? []);
}

/**
 * Drops the checklist versions that were replaced before `beforeMs`, unless a round or a request on
 * this tablet names them. The replica must be up to date: the server sends a version again only
 * when it comes back into use (S11). Says whether it dropped any.
 */
export async function pruneVersions(tx: WriteTx, beforeMs: number): Promise<boolean> {
  const [checklists, versions, rounds] = await Promise.all([
    rowsOf(tx, 'checklist'),
    rowsOf(tx, 'checklistVersion'),
    rowsOf(tx, 'round'),
  ]);
  const unused = versions.filter(
    ({ id, version, publishedAtMs }) =>
      versions.some(
        (later) =>
          later.id === id &&
          (later.publishedAtMs - publishedAtMs || later.version - version) > 0 &&
          later.publishedAtMs < beforeMs,
      ) &&
      !checklists.some((checklist) => checklist.id === id && checklist.latestVersion === version) &&
      !rounds.some(
        (round) => round.checklistId === id && round.checklistVersions?.includes(version),
      ),
  );
  if (unused.length === 0) return false;

  const kept = await Promise.all([
    tx.objectStore('outbox').getAll(),
    tx.objectStore('settled').getAll(),
  ]);
  const texts = kept.flat().map((record) => String(record?.text));
  let pruned = false;
  for (const { id, version, digest } of unused) {
    // A request's text is canonical, so these keys always stand side by side.
    const naming = new RegExp(`"checklistId":"${id}","checklistVersion":${version}\\b`);
    if (
      texts.some((text) => naming.test(text) || text.includes(`"${digest}","checklistId":"${id}"`))
    )
      continue;
    await tx.objectStore('replica').delete(['checklistVersion', checklistVersionKey(id, version)]);
    pruned = true;
  }
  return pruned;
}
