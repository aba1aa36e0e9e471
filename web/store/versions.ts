import type { RoundRef } from '../../shared/answers/round-ref.ts';
import type { ChecklistVersion } from '../../shared/checklists/checklist.ts';
import { checklistVersionKey } from '../../shared/checklists/version-row.ts';
import type { Change, Rows, RowType } from '../../shared/protocol/rows.ts';
import type { ReadTx, WriteTx } from './database.ts';
import type { Store } from './store.ts';

export async function readChecklistVersion(
  store: Store,
  { checklistId, checklistVersion }: RoundRef,
): Promise<ChecklistVersion | undefined> {
  const key = checklistVersionKey(checklistId, checklistVersion);
  const change = await store.read(['replica'], (tx) =>
    tx.objectStore('replica').get(['checklistVersion', key]),
  );
  return (change as Change<'checklistVersion'> | undefined)?.row ?? undefined;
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
  const [versions, rounds] = await Promise.all([
    rowsOf(tx, 'checklistVersion'),
    rowsOf(tx, 'round'),
  ]);
  const unused = versions.filter(
    ({ id, version }) =>
      versions.some(
        (later) => later.id === id && later.version > version && later.publishedAtMs < beforeMs,
      ) &&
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
  for (const { id, version } of unused) {
    // A request's text is canonical, so these two keys always stand side by side.
    const naming = new RegExp(`"checklistId":"${id}","checklistVersion":${version}\\b`);
    if (texts.some((text) => naming.test(text))) continue;
    await tx.objectStore('replica').delete(['checklistVersion', checklistVersionKey(id, version)]);
    pruned = true;
  }
  return pruned;
}
