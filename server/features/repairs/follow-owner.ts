import { ACTIONS_KEPT } from '../../../shared/findings/kinds.ts';
import { addEntry, findingReads, findingRow } from '../../../shared/findings/rows.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { loadRows } from '../../core/sync/row-batch.ts';
import type { Db } from '../../platform/database.ts';
import { matching } from '../findings/matching.ts';
import { peopleAt } from '../findings/owners.ts';
import { findingStores } from '../findings/store.ts';
import { findings } from '../findings/tables.ts';
import type { Named } from '../members/name-change.ts';

const { compare } = new Intl.Collator('en', { sensitivity: 'base' });

/** The ids of a person's open findings. An owner is only a name, so a namesake keeps them all. */
export async function ownedBy(db: Db, siteId: string, { id, name }: Named): Promise<string[]> {
  const people = await peopleAt(db, siteId);
  if (people.some((other) => other.id !== id && compare(other.name, name) === 0)) return [];
  const owned = await db
    .select({ id: findings.id })
    .from(findings)
    .where(await matching(db, siteId, { status: 'open', assignee: name }))
    .orderBy(findings.firstSeq);
  return owned.map(({ id }) => id);
}

/** Assigns their open findings to their new name, or to nobody. It marks no news as seen. */
export async function followOwner(
  write: SiteWrite,
  person: Named,
  assignee: string | null,
): Promise<void> {
  const { tx, site, actor, nowMs } = write;
  const ids = await ownedBy(tx, site.id, person);
  if (ids.length === 0) return;
  const batch = await loadRows(write, findingStores, findingReads(ids));
  for (const id of ids) {
    const finding = batch.rows.get(findingRow, id);
    if (!finding || finding.assignee === assignee) continue;
    const stamp = {
      ...{ requestId: write.newId(), seq: write.head().seq + 1 },
      ...{ by: { id: actor.id, name: actor.name }, atMs: nowMs, receivedAtMs: nowMs },
    };
    const entry = { kind: 'assign', assignee, stamp } as const;
    const actions = [...finding.actions, entry].slice(-ACTIONS_KEPT);
    const owner = assignee ? { assignee } : { assignee: undefined, ownerLeftAtMs: nowMs };
    addEntry(batch.rows, { ...finding, ...owner, actions }, entry);
    batch.log();
  }
  await batch.save();
}
