import type { SyncResponse } from '../../shared/protocol/api.ts';
import { isSealed } from '../../shared/protocol/given-back.ts';
import type { Change } from '../../shared/protocol/rows.ts';
import type { Link, Owed, ReadTx, WriteTx } from './database.ts';
import { heardOfIn } from './heard-of.ts';
import { isOwed, isWhole } from './stand-ins.ts';

// When a tablet starts afresh, it keeps the rows that the server may have lost, and gives them back (R1).

export async function readOwed(tx: ReadTx): Promise<Owed[]> {
  const records = await tx.objectStore('replica').getAll(IDBKeyRange.bound(['owed'], ['owed', []]));
  return records.filter(isOwed);
}

/** Two versions can have one number, so a version is kept under its digest. */
export function owedKey({ type, key, row }: Change): string {
  return type === 'checklistVersion' ? `${type}/${key}/${row?.digest}` : `${type}/${key}`;
}

/** When the row last changed, by its seal. */
export function asOfMs(kept: Owed['row'] | undefined): number {
  return Number.parseInt((kept as Change | undefined)?.seal ?? '0', 10);
}

/** Of a row that is owed from before and the replica's, the later is kept. */
export async function emptyReplica(tx: WriteTx, link: Link | undefined): Promise<void> {
  const replica = tx.objectStore('replica');
  const records = await replica.getAll();
  await replica.clear();
  if (!link) return;
  const owed = new Map(records.filter(isOwed).map((each) => [each.key, each]));
  const changes = records.filter((each): each is Change => each.type !== 'owed' && isWhole(each));
  const { siteId, deviceId, lastContact } = link;
  function keep(key: string, row: Owed['row']): void {
    const sinceMs = Math.max(lastContact?.serverTimeMs ?? 0, lastContact?.tabletTimeMs ?? 0);
    owed.set(key, { type: 'owed', key, seq: 0, siteId, sinceMs, row });
  }

  for (const change of changes.filter(({ type }) => type === 'site' || isSealed(type))) {
    const key = owedKey(change);
    if (asOfMs(change) >= asOfMs(owed.get(key)?.row)) keep(key, change);
  }
  const heardOf = heardOfIn(changes, deviceId);
  if (heardOf.length > 0) keep(`heardOf/${link.revision}`, { type: 'heardOf', row: heardOf });
  await Promise.all([...owed.values()].map((each) => replica.put(each)));
}

/** Makes all that is owed to this site due again, and says whether there is any. */
export async function renewOwed(tx: WriteTx, siteId: string): Promise<boolean> {
  const owed = (await readOwed(tx)).filter(
    (each) => each.siteId === siteId && each.row.type !== 'site',
  );
  await Promise.all(
    owed.map((each) => {
      const due = each.row.type === 'checklistVersion' ? 'ask' : 'give';
      return tx.objectStore('replica').put({ ...each, due });
    }),
  );
  return owed.length > 0;
}

/** Notes what a call gave back, and says whether more is due. */
export async function noteGiven(
  tx: WriteTx,
  siteId: string,
  given: Owed[],
  { lacks = [] }: SyncResponse,
): Promise<boolean> {
  await Promise.all(
    given.map((each) => {
      const { type, row } = each.row;
      const isLacked =
        each.due === 'ask' && type === 'checklistVersion' && lacks.includes(row?.digest ?? '');
      return tx.objectStore('replica').put({ ...each, due: isLacked ? 'give' : undefined });
    }),
  );
  return (await readOwed(tx)).some((each) => each.siteId === siteId && each.due);
}

/** What was given stays as long as settled work, in case the server is restored again. */
export async function pruneOwed(tx: WriteTx, link: Link, beforeMs: number): Promise<void> {
  if (link.standsIn) return;
  const old = (await readOwed(tx)).filter(({ sinceMs }) => sinceMs < beforeMs);
  await Promise.all(old.map(({ type, key }) => tx.objectStore('replica').delete([type, key])));
}
